import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import type { HostInfo } from "../contract/connection";
import type { ScriptLibrary } from "../contract/scripts";
import laneScript from "../scripts/lane.sh?raw";
import { BoundedOutput } from "./bounded-output";
import { type Frame, FrameReader } from "./frame-reader";
import { libraryText, scriptLibrary } from "./words";

const LANE_LIBRARY = scriptLibrary(laneScript);
const STDERR_BYTES = 16 * 1024;

/** Where lanes come from: ssh, sudo on top of another source, or this machine. */
export interface LaneSource {
  readonly label: string;
  /** Gives a lane that has answered its greeting and holds these libraries. */
  open(libraries: readonly ScriptLibrary[]): Promise<Lane>;
}

/** One long-lived `sh`, taking requests on its standard input and marking the end of each reply. */
export class Lane {
  readonly out: FrameReader;
  readonly err: FrameReader;
  /** Resolves when the local process has gone. */
  readonly exited: Promise<void>;
  info: HostInfo = { home: "", loginShell: "" };
  /** What came before the greeting, which explains a lane that never answered. */
  preamble = "";
  readonly #child: ChildProcessWithoutNullStreams;
  #loaded = new WeakSet<ScriptLibrary>();
  #alive = true;

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
    this.out = new FrameReader(child.stdout);
    this.err = new FrameReader(child.stderr);
    // A broken pipe also ends the output, which is where it is handled.
    child.stdin.on("error", () => {});
    this.exited = new Promise<void>((resolve) => {
      const gone = () => {
        this.#alive = false;
        resolve();
      };
      child.on("exit", gone).on("error", gone);
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  get input(): ChildProcessWithoutNullStreams["stdin"] {
    return this.#child.stdin;
  }

  /** Only a busy lane keeps this process from exiting. */
  set busy(busy: boolean) {
    const { stdin, stdout, stderr } = this.#child;
    for (const handle of [this.#child, stdin as Socket, stdout as Socket, stderr as Socket]) {
      if (busy) handle.ref();
      else handle.unref();
    }
  }

  /** Gives the shell a new marker and reads past what login scripts print. False if it never answers. */
  async greet(libraries: readonly ScriptLibrary[]): Promise<boolean> {
    const token = randomBytes(16).toString("hex");
    this.out.token = token;
    this.err.token = token;
    this.#loaded = new WeakSet();
    // The blank lines are for a login script that reads its input.
    this.write(`${"\n".repeat(16)}champ_token=${token}\n`);
    this.request([LANE_LIBRARY, ...libraries], "champ_greet");

    const preamble = new BoundedOutput(STDERR_BYTES, 0);
    const facts = new BoundedOutput(STDERR_BYTES);
    const [ready] = await Promise.all([
      this.out.until(preamble.add).then((hello) => hello && this.out.until(facts.add)),
      this.err.until(preamble.add),
    ]);
    const [home = "", loginShell = ""] = facts.finish().text.split("\0");
    this.info = { home, loginShell };
    this.preamble = preamble.finish().text;
    return ready !== null;
  }

  /** Sends a line of shell, in braces: a shell runs none of a compound command that arrives cut short. */
  request(libraries: readonly ScriptLibrary[], line: string): void {
    const missing = libraries.filter((library) => !this.#loaded.has(library));
    for (const library of missing) this.#loaded.add(library);
    this.write(`${missing.map(libraryText).join("")}{ ${line}\n}\n`);
  }

  write(byteString: string): void {
    this.#child.stdin.write(byteString, "latin1");
  }

  /** Reads standard error up to its next frame. */
  async readStderr(): Promise<{ text: string; frame: Frame | null }> {
    const stderr = new BoundedOutput(STDERR_BYTES, 0);
    const frame = await this.err.until(stderr.add);
    return { text: stderr.finish().text, frame };
  }

  /** The host sees end of input, upon which it stops whatever the lane was running. */
  close(): void {
    this.#alive = false;
    for (const stream of this.#child.stdio) stream?.destroy();
    this.#child.kill("SIGKILL");
  }

  /** Closes the lane and waits for its local process to go. */
  end(): Promise<void> {
    this.#child.ref();
    this.close();
    return this.exited;
  }
}

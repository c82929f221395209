import { existsSync } from "node:fs";
import { type Shell, SshConnection, type SshConnectionOptions } from "@champ/remote-shell";
import { defaultHostsFile, splitLogin, visible } from "./basics";
import { CliError, describeError, exitCodeOf, usageError } from "./failure";
import { interrupted } from "./interrupt";
import type { KnownHosts } from "./known-hosts";
import { stderr, stdout } from "./output/streams";
import type { Place } from "./place";
import { askpassPrompt } from "./prompts/askpass";
import { terminalPrompt } from "./prompts/terminal";

export interface CommonOptions {
  sshConfig?: string;
  config?: string;
  json?: boolean;
  persist?: number;
  sudo?: boolean;
}

export type LoginOptions = Pick<SshConnectionOptions, "configFile" | "prompt" | "persistMs">;

const DEFAULT_PERSIST_SECONDS = 60;

/** One run of one command: its options, its connections and its output. */
export class Session {
  readonly signal = interrupted;
  readonly #direct = new Map<string, SshConnection>();
  #known: Promise<KnownHosts> | undefined;

  constructor(readonly options: CommonOptions) {}

  get hostsFile(): string {
    return this.options.config ?? defaultHostsFile();
  }

  /** The hosts file's hosts, and any `HOST[:PATH]` named besides. The first call decides. */
  knownHosts(named: readonly string[] = [], login?: LoginOptions): Promise<KnownHosts> {
    this.#known ??= import("./known-hosts").then(({ loadKnownHosts }) => {
      if (this.#namesHostsFile && !existsSync(this.hostsFile)) {
        throw new CliError("ENOENT", `The hosts file ${this.hostsFile} does not exist.`);
      }
      return loadKnownHosts(this.hostsFile, named, { ...this.#login(), ...login });
    });
    return this.#known;
  }

  async connection(host: string): Promise<SshConnection> {
    // Most of a short run is start-up, so the file's parser is loaded only if there is a file.
    if (this.#namesHostsFile || existsSync(this.hostsFile)) {
      return (await this.knownHosts()).connection(host);
    }
    const connection =
      this.#direct.get(host) ?? new SshConnection({ ...this.#login(), ...splitLogin(host) });
    this.#direct.set(host, connection);
    return connection;
  }

  async shell(host: string): Promise<Shell> {
    const connection = await this.connection(host);
    return this.options.sudo ? connection.sudo() : connection;
  }

  async open(target: string): Promise<Place> {
    return (await import("./place")).openPlace(this, target);
  }

  /** Goes on after a failure, as `cat` and `rm` do, unless the link failed. Returns the exit code. */
  async eachTarget(targets: readonly string[], work: (place: Place) => Promise<unknown>) {
    let exitCode = 0;
    for (const target of targets) {
      try {
        await work(await this.open(target));
      } catch (error) {
        if (this.signal.aborted || exitCodeOf(error) !== 1) throw error;
        this.report(error);
        exitCode = 1;
      }
    }
    return exitCode;
  }

  /** Prints `data` for `--json`, and otherwise the lines that `describe` gives. */
  async print(data: unknown, describe: () => readonly string[] = () => [], ending = "\n") {
    if (this.options.json) return stdout.write(`${JSON.stringify(data)}\n`);
    const lines = describe();
    if (lines.length === 0) return;
    const text = lines.join(ending) + ending;
    // A name that is not UTF-8 goes out as the bytes that it has on the host.
    await stdout.write(text.isWellFormed() ? text : (await import("./place")).encodeName(text));
  }

  warn(message: string): void {
    this.#toStderr({ warning: { message } }, message);
  }

  report(error: unknown): void {
    if (this.signal.aborted) return;
    const described = describeError(error);
    this.#toStderr({ error: described }, described.message);
  }

  async close(): Promise<void> {
    const known = await this.#known?.catch(() => undefined);
    const closing = [...this.#direct.values()].map((connection) => connection.close());
    await Promise.all([...closing, known?.registry.close()]);
  }

  #toStderr(data: unknown, message: string): void {
    const line = this.options.json ? JSON.stringify(data) : `champ-remote: ${visible(message)}`;
    void stderr.write(`${line}\n`);
  }

  get #namesHostsFile(): boolean {
    return Boolean(this.options.config ?? process.env.CHAMP_REMOTE_CONFIG);
  }

  #login(): LoginOptions {
    const fromEnvironment = Number(process.env.CHAMP_REMOTE_PERSIST || DEFAULT_PERSIST_SECONDS);
    const seconds = this.options.persist ?? fromEnvironment;
    if (!(seconds >= 0)) throw usageError("CHAMP_REMOTE_PERSIST must be a number of seconds.");
    return {
      configFile: this.options.sshConfig,
      prompt: terminalPrompt() ?? askpassPrompt(),
      persistMs: seconds * 1000 || undefined,
    };
  }
}

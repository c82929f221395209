import {
  FileSystemError,
  forSession,
  PolicyFileSystem,
  type SessionView,
  SshFileSystem,
} from "@champ/remote-fs";
import type { Shell, SshConnection } from "@champ/remote-shell";
import { ToolError } from "../calls/results";
import { type HostEntry, hostEntrySchema } from "../hosts/host-entry";
import type { ResolvedHost } from "../hosts/host-registry";
import { CommandSandbox } from "../sandbox/command-sandbox";
import { printedName } from "../text/visible";
import { absolutePath, allowedPathsOf, PathRules, type PathVerdict } from "./path-rules";
import { realPaths } from "./real-paths";

interface Survey {
  rules: PathRules;
  files: SessionView;
  /** Changes when a landmark leads somewhere new. */
  signature: string;
}

const known = new WeakMap<object, HostAccess>();

const isDenial = (error: unknown): error is FileSystemError =>
  error instanceof FileSystemError && error.code === "POLICY_DENIED";

/** For a path that is open as it is spelled. It does not tell where the link leads. */
export function closedTarget(path: string): ToolError {
  const reason = "leads through a link to a credential file or outside the allowed paths";
  return new ToolError(
    "POLICY_DENIED",
    `${printedName(path)} ${reason}. Only the user can open it.`,
  );
}

/** One host as the tools may use it: its shell, and its files behind its entry's rules. */
export class HostAccess {
  static to({ entry, connection }: ResolvedHost): HostAccess {
    let access = known.get(entry ?? connection);
    if (access?.connection !== connection) {
      const policy = entry ?? hostEntrySchema.parse({ name: "unregistered", host: "unregistered" });
      access = new HostAccess(policy, connection);
      known.set(entry ?? connection, access);
    }
    return access;
  }

  #survey: Promise<Survey> | undefined;

  private constructor(
    private readonly policy: HostEntry,
    private readonly connection: SshConnection,
  ) {}

  async home(): Promise<string> {
    return absolutePath((await this.connection.info()).home, "/", "/");
  }

  /** Relative paths start at the first allowed path. */
  async absolute(path = "."): Promise<string> {
    const home = await this.home();
    return absolutePath(path, home, allowedPathsOf(this.policy, home)[0] ?? home);
  }

  /** The absolute path, if the rules open it as it is spelled. Links are judged as they are met. */
  async open(input = "."): Promise<string> {
    const path = await this.absolute(input);
    const verdict = (await this.#surveyed()).rules.judge(path);
    if (verdict !== "open") throw this.#closed(path, verdict);
    return path;
  }

  /**
   * An allowed path may be a link that has moved since the last look, as `current` does at each
   * deploy. So `work` may run twice, but only after a refusal, which changed nothing.
   */
  async withFiles<T>(work: (files: SessionView) => Promise<T>, wasDenied = (_result: T) => false) {
    const survey = await this.#surveyed();
    const attempt = work(survey.files);
    if (!(await attempt.then(wasDenied, isDenial))) {
      return attempt;
    }
    this.#survey = undefined;
    const fresh = await this.#surveyed();
    return (fresh.signature === survey.signature ? attempt : work(fresh.files)).catch((error) => {
      throw isDenial(error) ? closedTarget(error.path ?? "") : error;
    });
  }

  shell(asRoot = false): Shell {
    if (asRoot && !this.policy.allow_sudo) {
      throw new ToolError(
        "SUDO_DENIED",
        "This host does not have allow_sudo. Only the user can set it.",
      );
    }
    return asRoot ? this.connection.sudo() : this.connection;
  }

  /** Without `place`, judges what it can with no connection. */
  judgeCommand(command: string, place?: { home: string; cwd: string }): void {
    const verdict = new CommandSandbox({
      allowedPaths: place ? allowedPathsOf(this.policy, place.home) : ["~"],
      allowSudo: this.policy.allow_sudo,
      deny: this.policy.deny_commands,
      allow: this.policy.allow_commands,
      home: place?.home,
    }).check(command, { cwd: place?.cwd });
    if (!verdict.allowed) throw new ToolError("COMMAND_BLOCKED", `Blocked: ${verdict.reason}`);
  }

  #surveyed(): Promise<Survey> {
    this.#survey ??= this.#takeSurvey().catch((error) => {
      this.#survey = undefined;
      throw error;
    });
    return this.#survey;
  }

  async #takeSurvey(): Promise<Survey> {
    const { policy, connection } = this;
    const home = await this.home();
    const real = await realPaths(connection, PathRules.landmarks(policy, home));
    const rules = new PathRules(policy, home, real);
    const whole = new SshFileSystem({ connection, root: "/", workspaceAlias: false });
    const guarded = new PolicyFileSystem(whole, {
      permits: (path) => rules.judge(path) === "open",
    });
    return { rules, files: forSession(guarded, "tools"), signature: JSON.stringify([...real]) };
  }

  #closed(path: string, verdict: Exclude<PathVerdict, "open">): ToolError {
    const allowed = this.policy.allowed_paths?.join(", ") ?? "the home";
    const reason = {
      outside: `is outside the allowed paths (${allowed}). Only the user can add to allowed_paths.`,
      "dot-entry": "is a dot-entry of the home. Only the user can open it, with allowed_paths.",
      credential: "may hold credentials. Only the user can open it, with allow_sensitive.",
    }[verdict];
    return new ToolError("POLICY_DENIED", `${printedName(path)} ${reason}`);
  }
}

import { parse, posix, resolve, sep } from "node:path";
import {
  type Backend,
  forSession,
  LocalFileSystem,
  type SessionView,
  SshFileSystem,
} from "@champ/remote-fs";
import type { Shell } from "@champ/remote-shell";
import { usageError } from "./failure";
import type { Session } from "./session";
import { parseTarget } from "./target";

export { encodeName } from "@champ/remote-fs";

/** A target, ready to work on. */
export interface Place {
  /** As it was typed. */
  target: string;
  /** Both are absent on this machine. */
  host?: string;
  shell?: Shell;
  /** The path as it was typed. */
  typed: string;
  /** The whole of that machine's disk. */
  files: SessionView;
  backend: Backend;
  /** Absolute, in `files`. */
  path: string;
}

export async function openPlace(session: Session, target: string): Promise<Place> {
  const { host, path: typed } = parseTarget(target);
  if (host === undefined) {
    const absolute = resolve(typed);
    const { root } = parse(absolute);
    const local = new LocalFileSystem({ root, workspaceAlias: false });
    const path = `/${absolute.slice(root.length).replaceAll(sep, "/")}`;
    return { target, typed, files: forSession(local, ""), backend: local.backend, path };
  }
  if (/^~[\w.-]+\//.test(typed)) {
    throw usageError(`${target}: Another user's home must be written as an absolute path.`);
  }
  const shell = await session.shell(host);
  const whole = new SshFileSystem({ connection: shell, root: "/", workspaceAlias: false });
  // Under --sudo too, the home is that of the account that logs in.
  const base = typed.startsWith("/") ? "/" : (await (await session.connection(host)).info()).home;
  const path = posix.resolve("/", base, typed.replace(/^~(?=\/|$)/, "."));
  return { target, host, shell, typed, files: forSession(whole, ""), backend: whole.backend, path };
}

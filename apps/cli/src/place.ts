import { homedir } from "node:os";
import { parse, posix, resolve, sep } from "node:path";
import {
  type Backend,
  forSession,
  LocalFileSystem,
  type SessionFileSystem,
  type SessionView,
  SshFileSystem,
} from "@champ/remote-fs";
import type { ScriptRunner } from "@champ/remote-shell";
import { usageError } from "./failure";

export { encodeName } from "@champ/remote-fs";

/** A target, ready to work on. */
export interface Place {
  /** As it was typed. */
  target: string;
  /** Absent on this machine. */
  shell?: ScriptRunner;
  home(): Promise<string>;
  /** The path as it was typed. */
  typed: string;
  /** The whole of that machine's disk. */
  files: SessionView;
  backend: Backend;
  /** Absolute, in `files`. */
  path: string;
}

export function localPlace(target: string): Place {
  const absolute = resolve(target);
  const { root } = parse(absolute);
  const disk = new LocalFileSystem({ root, workspaceAlias: false });
  const path = `/${absolute.slice(root.length).replaceAll(sep, "/")}`;
  return { target, typed: target, home: async () => homedir(), path, ...views(disk) };
}

export async function remotePlace(
  target: string,
  typed: string,
  shell: ScriptRunner,
  home: Place["home"],
): Promise<Place> {
  if (/^~[\w.-]+\//.test(typed)) {
    throw usageError(`${target}: Another user's home must be written as an absolute path.`);
  }
  const disk = new SshFileSystem({ connection: shell, root: "/", workspaceAlias: false });
  const base = typed.startsWith("/") ? "/" : await home();
  const path = posix.resolve("/", base, typed.replace(/^~(?=\/|$)/, "."));
  return { target, typed, shell, home, path, ...views(disk) };
}

const views = (disk: SessionFileSystem) => ({ files: forSession(disk, ""), backend: disk.backend });

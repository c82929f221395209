import { chmod, mkdir, realpath, rename, symlink, unlink } from "node:fs/promises";
import { parse } from "node:path";
import { decodeName, encodeName, type SessionView } from "@champ/remote-fs";
import type { ScriptRunner } from "@champ/remote-shell";
import { CliError } from "../session/failure";
import { libraries } from "./libraries";
import { stageFor } from "./names";

/** What a copy needs of a machine that `SessionFileSystem` does not offer. */
export interface Disk {
  /** Parents come first. Each must be new, and is private until its mode is set. */
  makeFolders(paths: readonly string[]): Promise<void>;
  setMode(mode: number, paths: readonly string[]): Promise<void>;
  /** Replaces a file or link, never a folder. */
  makeLink(text: string, path: string): Promise<void>;
  /** With no link left in it. */
  realFolder(path: string): Promise<string>;
}

export const diskOf = (place: { shell?: ScriptRunner; files: SessionView }): Disk =>
  place.shell ? remoteDisk(place.shell) : localDisk(place.files);

function localDisk(files: SessionView): Disk {
  const native = (path: string) => encodeName(files.hostPath(path) ?? path);
  return {
    async makeFolders(paths) {
      for (const path of paths) await mkdir(native(path), 0o700);
    },
    async setMode(mode, paths) {
      for (const path of paths) await chmod(native(path), mode);
    },
    async makeLink(text, path) {
      const staged = native(stageFor(path));
      await symlink(encodeName(text), staged);
      await rename(staged, native(path)).catch(async (error) => {
        await unlink(staged);
        throw error;
      });
    },
    async realFolder(path) {
      const real = decodeName(await realpath(native(path), "buffer"));
      return `/${real.slice(parse(real).root.length)}`;
    },
  };
}

/** Even at the longest path, this many fit in one program's arguments. */
const PATHS_PER_CALL = 50;

export function remoteDisk(shell: ScriptRunner): Disk {
  async function call(name: string, args: readonly string[]): Promise<Buffer> {
    const reply = await shell.call({
      libraries,
      name,
      args: args.map(encodeName),
      maxBytes: 65_536,
    });
    if (reply.status !== 0) throw new CliError("EIO", `${shell.label}: ${reply.stderr.trim()}`);
    return reply.stdout;
  }
  // Calls are pipelined in order, so these cost one round trip together.
  async function callForAll(name: string, leading: string[], paths: readonly string[]) {
    const calls: Promise<unknown>[] = [];
    for (let at = 0; at < paths.length; at += PATHS_PER_CALL) {
      calls.push(call(name, [...leading, ...paths.slice(at, at + PATHS_PER_CALL)]));
    }
    await Promise.all(calls);
  }
  return {
    makeFolders: (paths) => callForAll("cli_make_folders", [], paths),
    setMode: (mode, paths) => callForAll("cli_set_mode", [mode.toString(8)], paths),
    makeLink: async (text, path) => void (await call("cli_make_link", [text, path])),
    realFolder: async (path) =>
      decodeName(await call("cli_real_folder", [path])).replace(/\n$/, ""),
  };
}

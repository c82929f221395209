import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const isRoot = process.getuid?.() === 0;

export const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

export function findProgram(name: string): string | undefined {
  return [...SYSTEM_PATH, "/usr/sbin", "/sbin", ...(process.env.PATH ?? "").split(delimiter)]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export function program(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`The lab needs ${name}, which is not installed.`);
  return path;
}

export async function run(name: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program(name), args)).stdout;
}

export function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

let isolation: boolean | undefined;

/** Whether a lab can have a mount namespace, and so accounts, of its own. */
export function canIsolate(): boolean {
  isolation ??=
    isRoot &&
    process.env.CHAMP_LAB_ISOLATION !== "off" &&
    findProgram("nsenter") !== undefined &&
    spawnSync("unshare", ["-m", "mount", "-t", "tmpfs", "lab", "/run"]).status === 0;
  return isolation;
}

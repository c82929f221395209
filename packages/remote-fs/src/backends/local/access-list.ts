import { execFile } from "node:child_process";
import type { Stats } from "node:fs";
import { WINDOWS } from "./resolve";

/**
 * Whether one of the files has an access list, which a rename would not carry over. Node cannot see
 * those, so `ls` is asked. A list grants at most the group bits, so it can matter only if they are
 * more than everybody has, which spares most saves the process.
 */
export async function hasAccessList({ mode }: Stats, ...paths: string[]): Promise<boolean> {
  if (WINDOWS || ((mode >> 3) & ~mode & 7) === 0) return false;
  return new Promise((resolve) => {
    execFile("/bin/ls", ["-ldn", ...paths], (_error, output) => resolve(/^-.{9}\+/m.test(output)));
  });
}

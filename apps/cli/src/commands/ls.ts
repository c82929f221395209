import type { FileInfo } from "@champ/remote-fs";
import type { Command } from "commander";
import { minute, permissions, table } from "../output/format";
import { stdout } from "../output/streams";
import { define, sudoOption } from "../program/command";
import { describeError, notFound } from "../session/failure";
import type { Place } from "../targets/place";

export function ls(program: Command): void {
  const command = program
    .command("ls")
    .description("List a folder, dot-entries included")
    .argument("<target>")
    .option("-l, --long", "with mode, size and time")
    .option("-a, --all", "accepted out of habit: nothing is hidden")
    .addOption(sudoOption());
  define<[string], { long?: boolean }>(command, {
    examples: ["ls web:", "ls -l web:/var/log", "ls web:app --json"],
    async run(session, [target], { long }) {
      const entries = await list(await session.open(target), session.signal);
      await session.print(entries, () =>
        long ? table(entries.map(details), [1]) : entries.map(nameOf),
      );
      return 0;
    },
  });
}

async function list({ files, path, target }: Place, signal: AbortSignal): Promise<FileInfo[]> {
  try {
    return await files.listDirectory(path, { signal });
  } catch (error) {
    if (describeError(error).code !== "ENOTDIR") throw error;
    const file = await files.statFile(path, { signal });
    if (!file) throw notFound(target);
    return [file];
  }
}

function nameOf({ name, type }: FileInfo): string {
  const shown = stdout.show(name);
  if (type === "directory" && stdout.isTerminal) return `${stdout.paint("blue", shown)}/`;
  return type === "symlink" ? stdout.paint("cyan", shown) : shown;
}

function details(entry: FileInfo): string[] {
  const link = entry.linkTarget === undefined ? "" : ` -> ${stdout.show(entry.linkTarget)}`;
  return [permissions(entry), `${entry.sizeBytes}`, minute(entry.updatedAt), nameOf(entry) + link];
}

import type { Command } from "commander";
import { define, sudoOption } from "../program/command";

export function mkdir(program: Command): void {
  const command = program
    .command("mkdir")
    .description("Create folders, with their parents")
    .argument("<target...>")
    .option("-p, --parents", "accepted out of habit: parents are always created")
    .addOption(sudoOption());
  define<[string[]]>(command, {
    examples: ["mkdir web:app/releases/42"],
    run: (session, [targets]) =>
      session.eachTarget(targets, async ({ files, path }) =>
        session.print(await files.createDirectory(path, { signal: session.signal })),
      ),
  });
}

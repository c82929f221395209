import type { Command } from "commander";
import { define, sudoOption } from "../program/command";
import { usageError } from "../session/failure";
import { openDestination } from "../targets/destination";
import { checkRemovable } from "../targets/removable";
import { parseTarget } from "../targets/target";

export function mv(program: Command): void {
  const command = program
    .command("mv")
    .description("Move or rename within one host")
    .usage("[options] <source...> <destination>")
    .argument("<target...>")
    .option("-n, --no-clobber", "fail rather than replace a file")
    .addOption(sudoOption());
  define<[string[]], { clobber: boolean }>(command, {
    examples: ["mv web:app/a.log web:app/b.log", "mv web:a.txt web:b.txt web:archive/"],
    async run(session, [targets], { clobber }) {
      if (new Set(targets.map((target) => parseTarget(target).host)).size > 1) {
        throw usageError(
          "mv stays on one host, so name it on both sides. Between machines, use cp and then rm.",
        );
      }
      const { sources, pathFor } = await openDestination(session, targets);
      return session.eachTarget(sources, async (source) => {
        await checkRemovable(source, session.signal);
        const to = pathFor(source);
        await source.files.rename(source.path, to, { overwrite: clobber, signal: session.signal });
        await session.print({ from: source.path, to });
      });
    },
  });
}

import type { Command } from "commander";
import { define, sudoOption } from "../program/command";
import { CliError, notFound } from "../session/failure";

export function rm(program: Command): void {
  const command = program
    .command("rm")
    .description("Delete files, links and folders")
    .argument("<target...>")
    .option("-r, --recursive", "also a folder that is not empty")
    .option("-f, --force", "a missing target is no error")
    .addOption(sudoOption());
  define<[string[]], { recursive?: boolean; force?: boolean }>(command, {
    examples: ["rm web:app/old.log", "rm -rf web:app/build"],
    run: (session, [targets], { recursive, force }) =>
      session.eachTarget(targets, async ({ files, path, target, home, typed }) => {
        // `rm -r web:$UNSET` must not take the home with it.
        if (`${await home()}/`.startsWith(`${path}/`) || /(^|\/)\.\.?\/*$/.test(typed)) {
          throw new CliError(
            "EINVAL",
            `${target}: The home, "." and ".." are never deleted. Name what is in it.`,
          );
        }
        const entry =
          typed.endsWith("/") && (await files.statFile(path, { signal: session.signal }));
        if (entry && entry.type !== "directory") {
          throw new CliError(
            "ENOTDIR",
            `${target} is not a folder. To delete it, leave out the "/".`,
          );
        }
        const deleted = await files.deleteFile(path, { recursive, signal: session.signal });
        if (!deleted && !force) throw notFound(target);
        await session.print({ path, deleted });
      }),
  });
}

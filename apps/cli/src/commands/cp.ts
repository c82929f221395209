import type { Command } from "commander";
import { count, size } from "../output/format";
import { showProgress } from "../output/progress";
import { stdout } from "../output/streams";
import { define, sudoOption } from "../program/command";
import { EXIT } from "../session/failure";
import { openDestination } from "../targets/destination";

export function cp(program: Command): void {
  const command = program
    .command("cp")
    .description("Copy files and trees to, from or between hosts")
    .usage("[options] <source...> <destination>")
    .argument("<target...>")
    .option("-r, --recursive", "accepted out of habit: folders are always copied whole")
    .option("-q, --quiet", "no progress bar and no summary")
    .addOption(sudoOption());
  define<[string[]], { quiet?: boolean }>(command, {
    examples: ["cp ./site web:/srv/www/", "cp web:/var/log/app.log .", "cp dist/. web:app/public"],
    async run(session, [targets], { quiet }) {
      const [{ Copy }, { sources, destination, pathFor }] = await Promise.all([
        import("../copy/copy"),
        openDestination(session, targets),
      ]);
      const copy = new Copy(session.signal, (error) => session.report(error));
      const hideProgress = quiet ? undefined : showProgress(copy.done, copy.total);
      const failed = await session
        .eachTarget(sources, (source) => copy.run(source, destination, pathFor(source)))
        .finally(hideProgress);
      const { files, bytes } = copy.done;
      await session.print({ files, bytes, failures: copy.failures }, () =>
        stdout.isTerminal && !quiet ? [`Copied ${count(files, "file")}, ${size(bytes)}`] : [],
      );
      return failed || copy.failures ? EXIT.failed : 0;
    },
  });
}

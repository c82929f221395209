import type { Command } from "commander";
import { asTyped, reportSkipped } from "../output/found";
import { stdout } from "../output/streams";
import { repeated } from "../program/arguments";
import { define, sudoOption } from "../program/command";
import { EXIT } from "../session/failure";

interface Options {
  exclude?: string[];
  gitIgnore?: boolean;
  null?: boolean;
}

export function find(program: Command): void {
  const command = program
    .command("find")
    .description("List the files below a folder")
    .argument("<target>")
    .argument("[glob]", "with no slash, it matches names at any depth", "*")
    .option("--exclude <glob>", "leave these out; may be repeated", repeated)
    .option("--git-ignore", "leave out what git ignores")
    .option("-0, --null", "end each path with a NUL, for xargs -0")
    .addOption(sudoOption());
  define<[string, string], Options>(command, {
    examples: ["find web:/etc/nginx '*.conf'", "find web:app 'src/**/*.{ts,tsx}' --git-ignore"],
    searches: true,
    async run(session, [target, glob], options) {
      const place = await session.open(target);
      const result = await place.files.glob(glob, {
        directory: place.path,
        exclude: options.exclude,
        includeIgnored: !options.gitIgnore,
        limit: Infinity,
        signal: session.signal,
      });
      const paths = result.paths.map((path) => stdout.show(asTyped(place, path)));
      await session.print(result, () => paths, options.null ? "\0" : "\n");
      return reportSkipped(session, place, result.skipped) ? EXIT.failed : 0;
    },
  });
}

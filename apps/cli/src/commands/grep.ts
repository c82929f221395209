import type { GrepOptions, GrepSearchResult } from "@champ/remote-fs";
import type { Command } from "commander";
import { visible } from "../basics";
import { asTyped, reportSkipped } from "../output/found";
import { stdout } from "../output/streams";
import { repeated, wholeNumber } from "../program/arguments";
import { define, sudoOption } from "../program/command";
import { EXIT } from "../session/failure";
import type { Place } from "../targets/place";

/** All of a page is held in memory, and each further page searches again. */
const PAGE_BYTES = 128 * 1024 * 1024;

interface Options {
  ignoreCase?: boolean;
  smartCase?: boolean;
  fixedStrings?: boolean;
  wordRegexp?: boolean;
  invertMatch?: boolean;
  glob?: string[];
  ignore: boolean;
  afterContext?: number;
  beforeContext?: number;
  context?: number;
  lineNumber?: boolean;
  withFilename?: boolean;
  filename: boolean;
  filesWithMatches?: boolean;
  count?: boolean;
  quiet?: boolean;
}

export function grep(program: Command): void {
  const command = program
    .command("grep")
    .description("Search where the files are; exits with 0 for a match, 1 for none, 2 for an error")
    .argument(
      "<pattern>",
      "a regular expression, as for ripgrep; put -- before one that starts with -",
    )
    .argument("<target...>", "folders or files")
    .option("-i, --ignore-case")
    .option("-S, --smart-case", "ignore case unless the pattern has a capital")
    .option("--fixed-strings", "the pattern is plain text (-F names an ssh config)")
    .option("-w, --word-regexp", "whole words only")
    .option("-v, --invert-match", "lines that do not match")
    .option("-g, --glob <glob>", "only these files, or with ! not these; may be repeated", repeated)
    .option("--no-ignore", "also search what git ignores")
    .option("--hidden", "accepted out of habit: dotfiles are always searched")
    .option("-A, --after-context <lines>", "up to 20", wholeNumber)
    .option("-B, --before-context <lines>", "up to 20", wholeNumber)
    .option("-C, --context <lines>", "before and after", wholeNumber)
    .option("-n, --line-number", "the default on a terminal")
    .option("-N, --no-line-number")
    .option("-H, --with-filename", "the default, unless the target is one file")
    .option("-I, --no-filename")
    .option("-l, --files-with-matches", "print only the files' names")
    .option("-c, --count", "print how many lines match in each file")
    .option("-q, --quiet", "print nothing")
    .showHelpAfterError("Add --help for usage. Here -F names an ssh config: use --fixed-strings.")
    .addOption(sudoOption());
  define<[string, string[]], Options>(command, {
    examples: ["grep -n 'fn \\w+_user' web:app", "grep -i -C2 -g '*.log' timeout web:/var/log"],
    failsWith: EXIT.usage,
    searches: true,
    async run(session, [pattern, targets], options) {
      let matched = false;
      let incomplete = false;
      const failed = await session.eachTarget(targets, async (place) => {
        const query = { ...toQuery(options), directory: place.path, signal: session.signal };
        for (let offset: number | null = 0; offset !== null; ) {
          const page = await place.files.grepFilesWithOptions(pattern, { ...query, offset });
          if (!options.quiet) {
            await session.print(page, () =>
              render(page, place, options, targets.length > 1, matched),
            );
          }
          if (offset === 0 && reportSkipped(session, place, page.skipped)) incomplete = true;
          // As for ripgrep, a binary file's match counts only if the file itself was named.
          const isNamedBinary = page.skipped.some(
            ({ path, reason }) => reason === "binary" && path === place.path,
          );
          matched ||= page.totalMatches > 0 || isNamedBinary;
          offset = page.nextOffset;
        }
      });
      if (matched && options.quiet) return 0;
      return failed || incomplete ? EXIT.usage : matched ? 0 : 1;
    },
  });
}

function toQuery({ glob = [], context, ...options }: Options): GrepOptions {
  return {
    ignoreCase: options.ignoreCase,
    smartCase: options.smartCase,
    fixedStrings: options.fixedStrings,
    wholeWord: options.wordRegexp,
    invert: options.invertMatch,
    includeIgnored: !options.ignore,
    include: glob.filter((each) => !each.startsWith("!")),
    exclude: glob.filter((each) => each.startsWith("!")).map((each) => each.slice(1)),
    beforeContext: options.beforeContext ?? context,
    afterContext: options.afterContext ?? context,
    countOnly: options.count || options.filesWithMatches || options.quiet,
    maxBytes: PAGE_BYTES,
  };
}

/** As ripgrep lays it out: under headings on a terminal, and one whole record a line elsewhere. */
function render(
  page: GrepSearchResult,
  place: Place,
  options: Options,
  several: boolean,
  continues: boolean,
) {
  const nameOf = (path: string) => stdout.paint("magenta", stdout.show(asTyped(place, path)));
  const isNamed = (path: string) =>
    options.filename && (options.withFilename || several || path !== place.path);
  if (page.counts) {
    return page.counts.map(({ path, matchCount }) => {
      if (options.filesWithMatches) return nameOf(path);
      return isNamed(path) ? `${nameOf(path)}:${matchCount}` : `${matchCount}`;
    });
  }
  const { isTerminal } = stdout;
  const numbered = options.lineNumber ?? isTerminal;
  const hasContext = Boolean(options.context || options.beforeContext || options.afterContext);
  const lines: string[] = [];
  let previous: string | undefined;
  for (const block of page.blocks) {
    const name = isNamed(block.path) ? nameOf(block.path) : "";
    const follows = continues || previous !== undefined;
    if (isTerminal && name && block.path !== previous)
      lines.push(...(follows ? ["", name] : [name]));
    else if (hasContext && follows) lines.push("--");
    previous = block.path;
    for (const { lineNumber, line, isMatch } of block.lines) {
      const mark = isMatch ? ":" : "-";
      const file = name && !isTerminal ? name + mark : "";
      const number = numbered ? stdout.paint("green", `${lineNumber}`) + mark : "";
      lines.push(file + number + (isTerminal ? visible(line) : line));
    }
  }
  return lines;
}

import type { ScanQuery, WalkQuery } from "../../contract/search";
import { parsePattern } from "../pattern/parse";
import { isExactInRust, toRust } from "../pattern/to-rust";
import { MAX_LINE_BYTES } from "../raw";

/** No flag holds a space. Only `.gitignore` files count, and the user's config does not. */
export function walkFlags(query: WalkQuery, hiddenPrefixes: readonly string[]): string[] {
  const endings = query.endings ?? [];
  return [
    ...["--no-config", "--hidden", "--color=never", "--path-separator=/", "--no-ignore-messages"],
    ...(query.includeIgnored
      ? ["--no-ignore"]
      : ["--no-ignore-dot", "--no-ignore-global", "--no-ignore-exclude"]),
    "--glob=!.git",
    ...hiddenPrefixes.map((prefix) => `--glob=!${prefix}*`),
    // A type, unlike a glob, does not override the ignore files.
    ...endings.map((ending) => `--type-add=wanted:*${ending}`),
    ...(endings.length > 0 ? ["--type=wanted"] : []),
  ];
}

export const LIST_FLAGS = ["--files", "--null"];

/** For records of the form `PATH//12//match` and `PATH//-13//-context`. */
export function matchFlags(query: ScanQuery): { flags: string[]; exact: boolean } {
  const pattern = parsePattern(query);
  const exact = isExactInRust(pattern);
  const flags = [
    // Without these two, a NUL could end or escape the search of a file unseen.
    ...["--binary", "--no-mmap"],
    ...["--with-filename", "--line-number", "--no-heading", "--no-context-separator"],
    ...["--field-match-separator=//", "--field-context-separator=//-"],
    `--before-context=${query.beforeContext}`,
    `--after-context=${query.afterContext}`,
    `--regexp=${query.invert && !exact ? "^" : toRust(pattern)}`,
  ];
  if (exact && query.invert) flags.push("--invert-match");
  if (exact) {
    // The margin keeps ripgrep's note about the cut beyond what is shown.
    const columns = Math.min(query.maxLineBytes, MAX_LINE_BYTES) + 8;
    flags.push(`--max-columns=${columns}`, "--max-columns-preview");
  }
  return { flags, exact };
}

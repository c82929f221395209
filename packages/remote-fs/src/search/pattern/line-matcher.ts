import { isUtf8 } from "node:buffer";
import { Script } from "node:vm";
import type { LinePattern } from "../../contract/search";
import { decodeRaw, isAscii, type Raw } from "../raw";
import type { Scope } from "./members";
import { toPrefilter } from "./narrow";
import { parsePattern } from "./parse";
import { WORD } from "./syntax";
import { toRe2 } from "./to-re2";

/** Bytes times pattern size: about what the slowest matching gets through in a quarter of a second. */
const WORK_SLICE = 10_000_000;
const LINE_TIMEOUT_MS = 2000;

/** A line is past the length limit, or would take this pattern too long. */
export class LineTooLarge extends Error {}

export interface LineMatcher {
  /** Finds a superset of the matches in many lines at once. */
  prefilter: RegExp | undefined;
  /** Whether the pattern matches a line, given without its LF. `invert` is left to the caller. */
  test(line: Raw): boolean;
  /** How much text to go through between pauses. */
  sliceBytes: number;
}

/** Matching is RE2's, so time is linear in the text whatever the pattern. */
export async function lineMatcher(query: LinePattern): Promise<LineMatcher> {
  const pattern = parsePattern(query);
  const { RE2JS } = await import("re2js");
  const flanked = pattern.words === "unicode";
  let engines: Partial<Record<Scope, { test(text: string): boolean }>> = {};
  let word: RegExp | undefined;

  const flank = (text: string) => {
    word ??= new RegExp(`[${WORD.js}]`, "u");
    let result = "";
    for (const each of text) result += word.test(each) ? `w${each}w` : `-${each}-`;
    return result;
  };
  const testUnicode = (text: string) => {
    engines.all ??= RE2JS.compile(toRe2(pattern.root, "all", flanked));
    return engines.all.test(flanked ? flank(text) : text);
  };
  const test = (line: Raw) => {
    if (isAscii(line)) {
      engines.ascii ??= RE2JS.compile(toRe2(pattern.root, "ascii", false));
      return engines.ascii.test(line);
    }
    const asLatin1 = pattern.spellsLatin1 && !isUtf8(Buffer.from(line, "latin1"));
    return testUnicode(decodeRaw(line)) || (asLatin1 && testUnicode(line));
  };
  const testWithDeadline = (line: Raw): boolean => {
    try {
      const context = { run: () => test(line) };
      return new Script("run()").runInNewContext(context, { timeout: LINE_TIMEOUT_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      // They were stopped in the middle of updating their caches.
      engines = {};
      throw new LineTooLarge();
    }
  };

  const longLine = WORK_SLICE / pattern.size;
  return {
    prefilter: toPrefilter(pattern),
    test: (line) => (line.length > longLine ? testWithDeadline(line) : test(line)),
    sliceBytes: Math.min(256 * 1024, Math.ceil(longLine)),
  };
}

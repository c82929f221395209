import { type CharNode, type CharSet, hex, type Range } from "./syntax";

/** Working out a Unicode class takes a pass over every character, which ASCII text never needs. */
export type Scope = "ascii" | "all";

/** Surrogates are left out, so no class matches a byte that is not UTF-8. */
const EVERYTHING: Record<Scope, Range[]> = {
  ascii: [[0, 0x7f]],
  all: [
    [0, 0xd7ff],
    [0xe000, 0x10ffff],
  ],
};
/** ASCII, and the long s and Kelvin sign, which fold into it. */
const ASCII_CASES: Range[] = [
  [0, 0x7f],
  [0x17f, 0x17f],
  [0x212a, 0x212a],
];
const CASED_PLANES: Range[] = [
  [0, 0xd7ff],
  [0xe000, 0x1ffff],
];
const MAX_REMEMBERED = 2000;

const texts = new Map<Range, string>();
const remembered = new Map<string, Range[]>();

/** The characters in scope that a node matches, as ordered ranges. */
export function members({ set, fold }: CharNode, scope: Scope): Range[] {
  const everything = EVERYTHING[scope];
  const without = (ranges: Range[]) => complement(merge([...complement(everything), ...ranges]));
  const visit = (part: CharSet): Range[] => {
    switch (part.type) {
      case "not":
        return without(visit(part.set));
      case "union":
        return merge(part.sets.flatMap(visit));
      case "intersection":
        return without(part.sets.flatMap((each) => complement(visit(each))));
      case "property":
        return search(part.js, fold, everything);
      case "range": {
        const [first, last] = part.range;
        const cases = scope === "ascii" || last < 0x80 ? ASCII_CASES : CASED_PLANES;
        const folded = fold ? search(`\\u${hex(first)}-\\u${hex(last)}`, true, cases) : [];
        return without(complement(merge([part.range, ...folded])));
      }
    }
  };
  return visit(set);
}

export function hasProperty(set: CharSet): boolean {
  if (set.type === "not") return hasProperty(set.set);
  return set.type === "property" || (set.type !== "range" && set.sets.some(hasProperty));
}

/** Asks V8, whose tables and simple case folding are Unicode's, as Rust's are. */
function search(body: string, fold: boolean, among: Range[]): Range[] {
  const name = `${body} ${fold} ${among}`;
  let found = remembered.get(name);
  if (!found) {
    const expression = new RegExp(`[${body}]{1,4096}`, fold ? "giu" : "gu");
    const runs = among.flatMap((range) => [...textOf(range).matchAll(expression)]);
    found = merge(
      runs.map(([run]): Range => {
        const first = run.codePointAt(0) ?? 0;
        return [first, [...run.slice(-2)].at(-1)?.codePointAt(0) ?? first];
      }),
    );
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(name, found);
  }
  return found;
}

function textOf(range: Range): string {
  let text = texts.get(range);
  if (text === undefined) {
    const bytes = Buffer.allocUnsafe((range[1] - range[0] + 1) * 4);
    let length = 0;
    const put = (unit: number) => {
      bytes[length++] = unit & 0xff;
      bytes[length++] = unit >> 8;
    };
    for (let code = range[0]; code <= range[1]; code++) {
      if (code > 0xffff) put(0xd7c0 + (code >> 10));
      put(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
    }
    text = bytes.toString("utf16le", 0, length);
    texts.set(range, text);
  }
  return text;
}

function merge(ranges: Range[]): Range[] {
  const merged: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

function complement(ordered: Range[]): Range[] {
  const starts = [0, ...ordered.map(([, last]) => last + 1)];
  return starts
    .map((start, index): Range => [start, (ordered[index]?.[0] ?? 0x110000) - 1])
    .filter(([first, last]) => first <= last);
}

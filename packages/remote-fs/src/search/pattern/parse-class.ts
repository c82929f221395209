import type { Reader } from "./reader";
import { type CharSet, DIGIT, intersection, not, range, SPACE, union, WORD } from "./syntax";

const CONTROLS: Record<string, number> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };
const PERL = { d: [DIGIT, "digit"], s: [SPACE, "space"], w: [WORD, "word"] } as const;
/** Each as pairs of first and last character. */
const POSIX = new Map(
  Object.entries({
    alnum: "09AZaz",
    alpha: "AZaz",
    ascii: "\0\x7f",
    blank: "\t\t  ",
    cntrl: "\0\x1f\x7f\x7f",
    digit: "09",
    graph: "!~",
    lower: "az",
    print: " ~",
    punct: "!/:@[`{~",
    space: "\t\r  ",
    upper: "AZ",
    word: "09AZ__az",
    xdigit: "09AFaf",
  }),
);
const PROPERTY_KEYS = new Map(
  Object.entries({
    gc: "gc",
    generalcategory: "gc",
    sc: "sc",
    script: "sc",
    scx: "scx",
    scriptextensions: "scx",
  }),
);

/** One character, plain or escaped. */
export function readCharacter(reader: Reader): number {
  const code = readCode(reader);
  if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
    reader.fail(`U+${code.toString(16)} is not a character`);
  }
  if (code > 0x7f && !reader.flags.u) reader.fail("with (?-u), only ASCII can be matched");
  reader.spelled.push(code);
  return code;
}

function readCode(reader: Reader): number {
  const digits = reader.take(
    /\\(?:[xuU]\{([\da-fA-F]{1,8})\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y,
  );
  if (digits) return Number.parseInt(digits.slice(1).join(""), 16);
  const [text, escaped, plain] =
    reader.take(/\\(.)|([^\\])/suy) ?? reader.fail("it ends too early");
  if (escaped === undefined) return plain?.codePointAt(0) ?? 0;
  if (/\d/.test(escaped)) reader.fail("backreferences are not supported");
  if (!/[A-Za-z<>\u0080-\u{10ffff}]/u.test(escaped)) return escaped.charCodeAt(0);
  return CONTROLS[escaped] ?? reader.fail(`${text} is not a valid escape here`);
}

/** The characters from `first` to `last`. Unicode folding is left to the node; ASCII folding is not. */
export function span(reader: Reader, first: number, last = first): CharSet {
  if (!reader.flags.i || reader.flags.u) return range(first, last);
  const otherCase = [0x41, 0x61].flatMap((a) => {
    const [from, to] = [Math.max(first, a), Math.min(last, a + 25)];
    return from <= to ? [range(from ^ 0x20, to ^ 0x20)] : [];
  });
  return union(range(first, last), ...otherCase);
}

/** `\w`, `\p{Greek}` and their like, if one is next. */
export function readNamedClass(reader: Reader): CharSet | undefined {
  const letter = reader.take(/\\([dswDSW])/y)?.[1];
  if (letter) {
    const [set, name] = PERL[letter.toLowerCase() as keyof typeof PERL];
    return negate(reader, reader.flags.u ? set : posix(reader, name), letter < "a");
  }
  const [, p, braced, single] = reader.take(/\\([pP])(?:\{([^}]*)\}|([^{]))/uy) ?? [];
  if (!p) return undefined;
  if (!reader.flags.u) reader.fail("Unicode classes cannot be used with (?-u)");
  const name = braced ?? single ?? "";
  return negate(reader, property(reader, name), (p === "P") !== name.includes("!="));
}

/** What follows a `[`, up to and including its `]`. */
export function readBracket(reader: Reader): CharSet {
  const negated = reader.take(/\^/y) !== null;
  const leading = reader.take(/-+|\]/y)?.[0];
  let set = readMembers(reader, leading ? [range(leading.charCodeAt(0))] : []);
  for (let operations = 0; ; operations++) {
    const operator = reader.take(/&&|--|~~/y)?.[0];
    if (!operator) break;
    if (operations >= 32) reader.fail("a class has too many set operations");
    const other = readMembers(reader, []);
    if (operator === "&&") set = intersection(set, other);
    else if (operator === "--") set = intersection(set, not(other));
    else set = union(intersection(set, not(other)), intersection(other, not(set)));
  }
  reader.take(/\]/y);
  return negate(reader, set, negated);
}

function readMembers(reader: Reader, sets: CharSet[]): CharSet {
  while (!reader.peek(/\]|&&|--|~~/y)) {
    if (reader.peek(/$/y)) reader.fail("a [ is never closed; write \\[ for the character");
    sets.push(readMember(reader));
  }
  return union(...sets);
}

function readMember(reader: Reader): CharSet {
  const [, caret, name = ""] = reader.peek(/\[:(\^?)([a-z]+):\]/y) ?? [];
  if (POSIX.has(name)) {
    reader.take(/[^\]]*\]/y);
    return negate(reader, posix(reader, name), caret === "^");
  }
  if (reader.take(/\[/y)) return reader.nested(() => readBracket(reader));
  const first = readNamedClass(reader) ?? readCharacter(reader);
  if (!reader.take(/-(?![-\]])/y)) return typeof first === "number" ? span(reader, first) : first;
  if (typeof first !== "number") reader.fail("a range must start with a single character");
  const last = readCharacter(reader);
  if (last < first) reader.fail("a range runs backwards");
  return span(reader, first, last);
}

export function negate(reader: Reader, set: CharSet, negated: boolean): CharSet {
  if (!negated) return set;
  if (!reader.flags.u) reader.fail("with (?-u), a negated class or . would match single bytes");
  return not(set);
}

function posix(reader: Reader, name: string): CharSet {
  const pairs = POSIX.get(name)?.match(/../gs) ?? [];
  return union(...pairs.map((pair) => span(reader, pair.charCodeAt(0), pair.charCodeAt(1))));
}

/** Rust is lax about case and spacing in these names, and JavaScript, which has the tables, is not. */
function property(reader: Reader, text: string): CharSet {
  const [value = "", key] = text.split(/!?=|:/).reverse();
  const known = key && PROPERTY_KEYS.get(key.toLowerCase().replace(/[ _-]/g, ""));
  const prefixes = key === undefined ? ["", "sc="] : known ? [`${known}=`] : [];
  const words = value
    .trim()
    .toLowerCase()
    .split(/[ _-]+/);
  const titled = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("_");
  for (const prefix of prefixes) {
    for (const name of [value, titled, value.toUpperCase(), value.replace(/^Is/, "")]) {
      const spelling = `\\p{${prefix}${name}}`;
      if (/^\w+$/.test(name) && compiles(spelling)) {
        return { type: "property", rust: spelling, js: spelling };
      }
    }
  }
  return reader.fail(`the Unicode class "${text}" is unknown or not supported`);
}

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

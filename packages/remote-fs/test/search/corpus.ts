import fc from "fast-check";
import type { Files } from "./sites";

const SEED = Number(process.env.SEARCH_SEED ?? 20_250);

const WORDS = [
  ..."foo Foo FOO bar foobar foo_bar a b ab k K s 1 42 x-y a.b [x] ^ $ \\ // -- :3: -7-".split(" "),
  ..."straße STRASSE ſ \u212a σ ς Σ дом ДОМ 日本語 ٣ ñ e\u0301 😀 𐐀 𐐨 ı İ — \u2003 \t".split(" "),
];
const line = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(" ", " ", "", ",")), { maxLength: 4 })
  .map((parts) => parts.flat().slice(0, -1).join(""));
const texts = fc.sample(fc.array(line, { minLength: 8, maxLength: 30 }), {
  seed: SEED,
  numRuns: 24,
});
let used = 0;
const text = (ending = "\n") => `${texts[used++]?.join(ending)}${ending}`;
const utf16 = (content: string) => Buffer.from(`\ufeff${content}`, "utf16le");

const ODD_NAMES = [
  "log",
  "log-1",
  "log-1-2",
  "log:1:x",
  "-dash",
  "new\nline",
  "ends\n/inner",
  'it\'s "$(x)" `y` \\n %s *',
  "日本/é.txt",
  ...(process.platform === "linux" ? ["bad\udcffbyte"] : []),
];

const DOS_TEXT = `foo\r\n${text("\r\n")}`;

export const CORPUS: Files = {
  ".git/config": "foo\n",
  ".hidden": text(),
  "a/plain.txt": text(),
  "a.txt": `${text()}foo`,
  "crlf.txt": DOS_TEXT,
  "bom.txt": `\ufefffoo\n${text()}`,
  "empty.txt": "",
  "latin1.txt": Buffer.from("caf\xe9 foo\nfoo na\xefve bar\nbar\n", "latin1"),
  "le.txt": utf16(DOS_TEXT),
  "be.txt": utf16(text()).swap16(),
  "long.txt": `${"y ".repeat(5000)}foo\nbar\n`,
  "image.bin": "foo\0bar\n",
  ...Object.fromEntries(ODD_NAMES.map((name) => [name, text()])),
};

/** What ripgrep is shown: even with `--crlf`, it finds an empty word between a CR and its LF. */
export const CORPUS_WITH_LF: Files = {
  ...CORPUS,
  "crlf.txt": DOS_TEXT.replaceAll("\r", ""),
  "le.txt": utf16(DOS_TEXT.replaceAll("\r", "")),
};

const ATOMS = [
  ..."foo bar a b k s σ ẞ д 日 😀 𐐀 ı 4 _ - / , \\. \\[ \\\\ \\$ \\t \\x20 \\u{17f}".split(" "),
  ...". \\w \\W \\d \\D \\s \\S \\pL \\p{Lu} \\P{Ll} \\p{Greek} \\p{sc=Cyrillic}".split(" "),
  ..."[a-f] [^a-z] []^-] [а-я] [[:upper:]] [[:^alpha:]] [\\w&&[^a-z]] [\\pL--\\p{Latin}]".split(
    " ",
  ),
  ..."[a-k~~f-s] [^\\W\\d] [^k] (?-u:\\w) (?i-u:k)".split(" "),
];
const { expression } = fc.letrec<{ expression: string; piece: string }>((tie) => ({
  piece: fc
    .tuple(
      fc.oneof(
        { maxDepth: 2 },
        { weight: 5, arbitrary: fc.constantFrom(...ATOMS) },
        fc
          .tuple(fc.constantFrom("(", "(?:", "(?i:", "(?-i:"), tie("expression"))
          .map(([open, inner]) => `${open}${inner})`),
      ),
      fc.constantFrom("", "", "", "", "+", "*", "?", "{2}", "{1,3}?", "{2,}"),
    )
    .map((parts) => parts.join("")),
  expression: fc
    .array(fc.array(tie("piece"), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((choices) => choices.map((pieces) => pieces.join("")).join("|")),
}));

export interface Search {
  pattern: string;
  ignoreCase?: boolean;
  smartCase?: boolean;
  fixedStrings?: boolean;
  wholeWord?: boolean;
  invert?: boolean;
  beforeContext?: number;
  afterContext?: number;
}

const seldom = fc.constantFrom(false, false, false, false, true);

export const randomSearches = (numRuns: number): Search[] =>
  fc.sample(
    fc.record({
      pattern: fc
        .tuple(fc.constantFrom("", "", "^", "\\b"), expression, fc.constantFrom("", "", "$", "\\b"))
        .map((parts) => parts.join("")),
      ignoreCase: fc.boolean(),
      wholeWord: seldom,
      invert: seldom,
      beforeContext: fc.constantFrom(0, 0, 0, 2),
      afterContext: fc.constantFrom(0, 0, 0, 1),
    }),
    { seed: SEED, numRuns, unbiased: true },
  );

export const CHOSEN_SEARCHES: Search[] = [
  { pattern: "^foo$", beforeContext: 3, afterContext: 2 },
  { pattern: "^$" },
  { pattern: "ß?$", wholeWord: true },
  { pattern: "ba?r|4[0-9]+", beforeContext: 1, afterContext: 1 },
  { pattern: "\\s$" },
  { pattern: "k|σ|𐐨", ignoreCase: true },
  { pattern: "\\bд\\w+\\b" },
  { pattern: "o\\Bb", invert: true },
  { pattern: "\\<foo\\>", smartCase: true },
  { pattern: "[x]", fixedStrings: true, wholeWord: true },
  { pattern: "(?x) f o+ # comment\n (?P<rest>bar|)$" },
  { pattern: ".{2500}" },
];

export function flagsFor(search: Search): string[] {
  const switches = {
    ignoreCase: "-i",
    smartCase: "-S",
    fixedStrings: "-F",
    wholeWord: "-w",
    invert: "-v",
  };
  return [
    ...Object.entries(switches).flatMap(([name, flag]) =>
      search[name as keyof Search] ? [flag] : [],
    ),
    `-B${search.beforeContext ?? 0}`,
    `-A${search.afterContext ?? 0}`,
    `--regexp=${search.pattern}`,
  ];
}

/** Every file but the rules holds one line, `x`. */
export const IGNORING: Files = {
  ...Object.fromEntries(
    `keep.ts top.log build/out.js src/build/made.js src/a.log src/keep.log src/gen/x.ts src/deep/gen/x.ts
     src/deep/only.ts src/only.ts node_modules/m/index.js src/node_modules/n.js lib/cache/a.txt cache/b.txt
     docs/a/b/draft.md docs/final.md Temp/t.txt temp/t.txt #hash sub/lib.log sub/own.tmp sub/cache/c.txt
     lib/é.1 lib/é.2 lib/voilà`
      .split(/\s+/)
      .map((name) => [name, "x\n"]),
  ),
  ".gitignore":
    "# comment\r\n*.log\r\n/build\r\nnode_modules/\r\ncache\r\nsrc/gen/\r\ndocs/**/draft.md\r\ntemp  \r\n\\#hash\r\n",
  "src/.gitignore": "!keep.log\n/only.ts\n",
  "lib/.gitignore": "!cache\n?.1\n??.2\nvoilà\n",
  "sub/.gitignore": "*.{tmp,bak}",
  "sub/.git": "gitdir: elsewhere\n",
};

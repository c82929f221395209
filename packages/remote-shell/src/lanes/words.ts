import { quote as quoteAll } from "shell-quote";
import type { ScriptLibrary } from "../contract/scripts";

/** The most content to send inside a request: bash parses only about 2 MB a second. */
export const INLINE_BYTES = 256 * 1024;

export type Word = string | Uint8Array;

/** One word for `sh`, left bare where that is safe, for a command that a person may read. */
export function quote(word: string): string {
  return quoteAll([word]);
}

/** Requests are built as strings with one character for each byte, since names need not be UTF-8. */
function byteString(word: Word): string {
  return Buffer.from(word).toString("latin1");
}

/** A line of shell that passes each word exactly, as a byte string. */
export function commandLine(words: readonly Word[]): string {
  return words.map((word) => `'${byteString(word).replaceAll("'", "'\\''")}'`).join(" ");
}

export function holdsNul(word: Word): boolean {
  return typeof word === "string" ? word.includes("\0") : word.includes(0);
}

const PRINTF_ESCAPES: Readonly<Record<string, string>> = {
  "%": "%%",
  "\\": "\\\\",
  "\0": "\\000",
  // Old releases of bash use these two as marks of their own and can lose them.
  "\x01": "\\001",
  "\x7f": "\\177",
  // At the start, it would be an option.
  "-": "\\055",
};

/** An argument such that `printf "$1"` prints exactly these bytes. */
export function printfFormat(bytes: Uint8Array): Buffer {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is escaped
  const format = byteString(bytes).replace(/^-|[%\\\0\x01\x7f]/g, (c) => PRINTF_ESCAPES[c] ?? c);
  return Buffer.from(format, "latin1");
}

/** Drops comment lines and indentation, which a host has no use for. */
export function scriptLibrary(source: string): ScriptLibrary {
  return { source: source.replace(/^[ \t]*(#.*\n|\n)?/gm, "") };
}

/** A library as a byte string, wrapped so that it runs only if whole and cannot read later requests. */
export function libraryText(library: ScriptLibrary): string {
  return `{\n${byteString(library.source)}\n} </dev/null\n`;
}

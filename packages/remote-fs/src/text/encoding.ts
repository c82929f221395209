import { isUtf8 } from "node:buffer";
import type { Key } from "../contract/backend";
import { failure } from "../contract/keys";
import { asBuffer } from "./bytes";

/** UTF-32LE comes first, since its mark begins with UTF-16LE's. */
const WIDE_MARKS = [
  ["fffe0000", "UTF-32LE"],
  ["0000feff", "UTF-32BE"],
  ["fffe", "UTF-16LE"],
  ["feff", "UTF-16BE"],
] as const;

/** Throws unless a file that starts with `head`, and holds `parts`, has lines that end in an LF byte. */
export function requireText(key: Key, head: Uint8Array, parts: readonly Uint8Array[] = []): void {
  const start = asBuffer(head).toString("hex", 0, 4);
  const wide = WIDE_MARKS.find(([mark]) => start.startsWith(mark))?.[1];
  if (wide) {
    const reason = `The file is ${wide} text. Convert it to UTF-8 (iconv -f ${wide} -t UTF-8), or read it as bytes.`;
    throw failure("NOT_TEXT", key, reason);
  }
  if ([head, ...parts].some((bytes) => asBuffer(bytes).includes(0))) {
    const reason =
      "The file holds NUL bytes, so it is binary or unmarked UTF-16. Read it as bytes.";
    throw failure("NOT_TEXT", key, reason);
  }
}

/** Latin-1 gives every byte a character of its own, so nothing is replaced. */
export const encodingOf = (bytes: Uint8Array): "utf-8" | "latin1" =>
  isUtf8(bytes) ? "utf-8" : "latin1";

export const readable = (bytes: Buffer): string => bytes.toString(encodingOf(bytes));

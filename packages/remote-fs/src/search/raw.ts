import { decodeName } from "../text/names";

/** Bytes as a string of one character each, which V8 splits and searches far faster than a Buffer. */
export type Raw = string;

export function isAscii(raw: Raw): boolean {
  return !/[\x80-\xff]/.test(raw);
}

/** As UTF-8, with any other byte kept as a lone surrogate. */
export function decodeRaw(raw: Raw): string {
  return decodeName(Buffer.from(raw, "latin1"));
}

/** Byte B of a name is shown as this code point plus B, in a private-use plane. */
const STAND_IN = 0x10fe00;
const SURROGATE = 0xdc00;

const standIn = (byte: number) => String.fromCodePoint(STAND_IN + byte);

/**
 * The file system gives a byte that is not UTF-8 as a lone surrogate, which no URI can hold. A name
 * that really has one of the stand-ins is spelled byte by byte, so each name opens its own file.
 */
export function toUriPath(path: string): string {
  return path.replace(/[\udc80-\udcff\u{10fe80}-\u{10feff}]/gu, (character) =>
    character.length === 1
      ? standIn(character.charCodeAt(0) - SURROGATE)
      : Array.from(Buffer.from(character), standIn).join(""),
  );
}

export function fromUriPath(path: string): string {
  return path.replace(/[\u{10fe80}-\u{10feff}]/gu, (character) =>
    String.fromCharCode((character.codePointAt(0) ?? 0) - STAND_IN + SURROGATE),
  );
}

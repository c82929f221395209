import { isUtf8 } from "node:buffer";
import { asBuffer, sequenceLength } from "./bytes";

const ESCAPE_BASE = 0xdc00;
/** With the `u` flag, the second half of a pair does not match. */
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** The bytes of a name or path. The lone surrogates that `decodeName` makes turn back into their bytes. */
export function encodeName(name: string): Buffer {
  if (name.isWellFormed()) return Buffer.from(name);
  return Buffer.concat(
    name
      .split(ESCAPED_BYTE)
      .map((part, index) =>
        index % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part),
      ),
  );
}

/** Reads UTF-8, keeping any other byte as a lone surrogate (U+DC80 to U+DCFF) so that nothing is lost. */
export function decodeName(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  if (isUtf8(buffer)) return buffer.toString();
  let name = "";
  for (let at = 0; at < buffer.length; ) {
    const lead = buffer.readUInt8(at);
    const character = buffer.subarray(at, at + sequenceLength(lead));
    const valid = isUtf8(character);
    name += valid ? character.toString() : String.fromCharCode(ESCAPE_BASE + lead);
    at += valid ? character.length : 1;
  }
  return name;
}

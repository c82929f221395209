export const LF = 0x0a;
export const CR = 0x0d;

/** The same memory, with `Buffer`'s methods. */
export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** How long a UTF-8 character that starts with this byte is. */
export const sequenceLength = (lead: number): number =>
  lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;

export function countNewlines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) count++;
  return count;
}

/** Where the line that holds this offset begins. */
export const lineStart = (bytes: Buffer, at: number): number =>
  at > 0 ? bytes.lastIndexOf(LF, at - 1) + 1 : 0;

/** Just past the line that holds this offset. */
export const lineEnd = (bytes: Buffer, at: number): number =>
  bytes.indexOf(LF, at) + 1 || bytes.length;

/** The start of the line that is `count` above the one at this offset, or of the first. */
export function linesBack(bytes: Buffer, at: number, count: number): number {
  let start = lineStart(bytes, at);
  for (let line = 0; line < count; line++) start = lineStart(bytes, start - 1);
  return start;
}

/** Just past `count` lines from this offset, or the last. */
export function linesOn(bytes: Buffer, at: number, count: number): number {
  let end = at;
  for (let line = 0; line < count; line++) end = lineEnd(bytes, end);
  return end;
}

export const commonPrefix = (a: Buffer, b: Buffer): number =>
  longestRun(Math.min(a.length, b.length), (from, to) => a.compare(b, from, to, from, to) === 0);

/** How many bytes two buffers share at the start, and then at the end of what is left. */
export function commonEnds(a: Buffer, b: Buffer): { prefix: number; suffix: number } {
  const shorter = Math.min(a.length, b.length);
  const prefix = commonPrefix(a, b);
  const suffix = longestRun(
    shorter - prefix,
    (from, to) =>
      a.compare(b, b.length - to, b.length - from, a.length - to, a.length - from) === 0,
  );
  return { prefix, suffix };
}

/** Halving keeps the comparing native, and linear in all. */
function longestRun(most: number, same: (from: number, to: number) => boolean): number {
  let low = 0;
  for (let high = most; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (same(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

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

/** How many bytes two buffers share at the start, and then at the end of what is left. */
export function commonEnds(a: Buffer, b: Buffer): { prefix: number; suffix: number } {
  const shorter = Math.min(a.length, b.length);
  const prefix = longestRun(shorter, (from, to) => a.compare(b, from, to, from, to) === 0);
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

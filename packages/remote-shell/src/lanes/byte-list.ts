/** A chunk costs some 200 bytes however short it is, so this many are joined into one. */
const LOOSE_CHUNKS = 1024;

/** Gathers chunks, in memory that grows with their bytes and not with their number. */
export class ByteList {
  readonly #chunks: Buffer[] = [];
  #joined = 0;
  length = 0;

  add(data: Buffer): void {
    if (data.length === 0) return;
    this.length += data.length;
    if (this.#chunks.push(data) - this.#joined < LOOSE_CHUNKS) return;
    this.#joined = this.#chunks.push(Buffer.concat(this.#chunks.splice(this.#joined)));
  }

  finish(): Buffer {
    return Buffer.concat(this.#chunks);
  }
}

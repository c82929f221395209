import type { Backend, BackendCore, Context, Key } from "../contract/backend";
import { FileSystemError } from "../contract/errors";
import { failure } from "../contract/keys";
import { LIMITS } from "../contract/limits";
import { sliceLines } from "../text/slice-lines";

export function deriveReading(
  core: BackendCore & Partial<Backend>,
): Pick<Backend, "readStream" | "readLines"> {
  async function* readAtOnce(context: Context, key: Key) {
    const stored = await core.read(context, key, LIMITS.fileBytes);
    if (!stored) throw failure("ENOENT", key);
    yield stored.bytes;
  }
  const readStream = core.readStream ?? readAtOnce;
  return {
    readStream,
    async readLines(context, requests, limits) {
      const replies = [];
      // In turn, so that only one file is in memory.
      for (const { key, ranges } of requests) {
        replies.push(await sliceLines(readStream(context, key), ranges, limits).catch(inPlace));
      }
      return replies;
    },
  };
}

/** Makes one file's failure its answer. Any other failure is the whole call's. */
function inPlace(error: unknown): FileSystemError {
  if (error instanceof FileSystemError) return error;
  throw error;
}

export function deriveWriteStream(core: BackendCore): Pick<Backend, "writeStream"> {
  return {
    async writeStream(context, key, source, options) {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of source) {
        size += chunk.length;
        if (size > LIMITS.fileBytes) {
          throw failure(
            "EFBIG",
            key,
            `This backend holds files of up to ${LIMITS.fileBytes} bytes.`,
          );
        }
        // The source may reuse its buffer.
        chunks.push(Buffer.from(chunk));
      }
      return core.write(context, key, Buffer.concat(chunks), options);
    },
  };
}

import { createHash } from "node:crypto";
import { describeError } from "../session/failure";
import type { Place } from "../targets/place";

/** Files up to this size travel whole and many at once, which lets the filesystem merge requests. */
export const SMALL_BYTES = 256 * 1024;

/** `undefined` unless a small file is there: it may have changed since it was listed. */
export async function readSmall({ backend }: Place, path: string, signal: AbortSignal) {
  const file = await backend
    .read({ sessionId: "", signal }, path.slice(1), SMALL_BYTES)
    .catch((error) => (describeError(error).code === "EFBIG" ? null : Promise.reject(error)));
  return file?.bytes;
}

export async function digestOf(place: Place, path: string, signal: AbortSignal): Promise<string> {
  const small = await readSmall(place, path, signal);
  const hash = createHash("sha256");
  for await (const chunk of small ? [small] : place.files.readStream(path, { signal }))
    hash.update(chunk);
  return hash.digest("hex");
}

import { hasCode } from "../../contract/errors";

/**
 * Ripgrep may be too old for a flag or a Unicode class, or refuse a pattern as too big. If it fails
 * before finding anything, the other way of searching takes over, where there is one.
 */
export async function* orElse<T>(
  ripgrep: AsyncIterable<T[]>,
  other: () => AsyncIterable<T[]> | undefined,
): AsyncGenerator<T[]> {
  let found = false;
  try {
    for await (const batch of ripgrep) {
      found ||= batch.length > 0;
      yield batch;
    }
  } catch (error) {
    const rest = !found && hasCode(error, "EIO") && other();
    if (!rest) throw error;
    yield* rest;
  }
}

import { setImmediate } from "node:timers/promises";

const SLICE_MS = 15;

export type Pace = () => Promise<void> | undefined;

/** For long work on this thread: await the result now and then, so that timers and aborts get through. */
export function pacer(signal: AbortSignal | undefined): Pace {
  let rested = performance.now();
  const rest = async () => {
    await setImmediate();
    rested = performance.now();
    signal?.throwIfAborted();
  };
  return () => {
    signal?.throwIfAborted();
    return performance.now() - rested > SLICE_MS ? rest() : undefined;
  };
}

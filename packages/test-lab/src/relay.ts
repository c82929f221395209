import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Relay } from "./contract";
import { type RelayMemory, type RelayOrder, relayThread } from "./relay-thread";
import { standalone } from "./standalone";

export async function startRelay(
  serverPort: number,
  roundTripMs: number,
): Promise<Relay & { stop(): Promise<unknown> }> {
  const memory: RelayMemory = {
    carried: new BigInt64Array(new SharedArrayBuffer(16)),
    obeyed: new Int32Array(new SharedArrayBuffer(4)),
  };
  const worker = new Worker(standalone(relayThread, { serverPort, roundTripMs }), {
    eval: true,
    execArgv: [],
    workerData: memory,
  });
  const [{ port }] = await once(worker, "message");
  worker.unref();

  // Blocks until obeyed, so that the caller's next line meets the new state.
  function order(message: RelayOrder) {
    if (worker.threadId === -1) return;
    Atomics.store(memory.obeyed, 0, 0);
    worker.postMessage(message);
    if (Atomics.wait(memory.obeyed, 0, 0, 30_000) === "timed-out") {
      throw new Error("The relay's thread does not answer.");
    }
  }
  const carried = (index: number) => Number(Atomics.load(memory.carried, index));

  return {
    port,
    get roundTripMs() {
      return roundTripMs;
    },
    set roundTripMs(value) {
      roundTripMs = value;
      order({ kind: "delay", roundTripMs });
    },
    get bytes() {
      return { up: carried(0), down: carried(1) };
    },
    cut: () => order({ kind: "cut" }),
    cutAfter: (bytes, direction) => order({ kind: "cutAfter", bytes: Math.ceil(bytes), direction }),
    freeze: () => order({ kind: "freeze", frozen: true }),
    thaw: () => order({ kind: "freeze", frozen: false }),
    stop: () => worker.terminate(),
  };
}

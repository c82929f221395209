import type { Socket } from "node:net";
import type { Load } from "./standalone";

export type Direction = "up" | "down";

export type RelayOrder =
  | { kind: "cut" }
  | { kind: "cutAfter"; bytes: number; direction: Direction }
  | { kind: "freeze"; frozen: boolean }
  | { kind: "delay"; roundTripMs: number };

export interface RelayMemory {
  /** Bytes carried up, then down. */
  carried: BigInt64Array;
  /** Set to 1 once an order is in force. */
  obeyed: Int32Array;
}

/** The relay itself. Standalone: it runs in a worker, so that a blocked test does not stop it. */
export function relayThread(load: Load, input: { serverPort: number; roundTripMs: number }) {
  const net = load("node:net");
  const { parentPort, workerData } = load("node:worker_threads");
  const { carried, obeyed }: RelayMemory = workerData;
  // Above what ssh keeps in flight, so that the relay is never what limits a transfer.
  const MAX_QUEUED_BYTES = 16 << 20;
  const nap = new Int32Array(new SharedArrayBuffer(4));
  const pumps = new Map<Socket, () => void>();
  const budget = { up: Infinity, down: Infinity };
  let oneWayMs = input.roundTripMs / 2;
  let frozen = false;

  function cut() {
    budget.up = budget.down = Infinity;
    for (const socket of pumps.keys()) socket.destroy();
    pumps.clear();
  }

  // Node's timers are good to a millisecond, so the last two are slept in short naps.
  function after(ms: number, then: () => void) {
    if (ms >= 3) return setTimeout(then, Math.floor(ms) - 2);
    return setImmediate(() => {
      Atomics.wait(nap, 0, 0, Math.min(ms - 0.1, 0.25));
      then();
    });
  }

  function carry(from: Socket, to: Socket, direction: Direction) {
    const queue: { due: number; item: Buffer | "end" | "close" }[] = [];
    let queuedBytes = 0;
    let waiting = false;

    function deliver(chunk: Buffer) {
      const part = chunk.subarray(0, Math.min(chunk.length, budget[direction]));
      queuedBytes -= chunk.length;
      budget[direction] -= part.length;
      Atomics.add(carried, direction === "up" ? 0 : 1, BigInt(part.length));
      if (to.writable) to.write(part);
      if (budget[direction] === 0) cut();
    }

    function pump() {
      if (!pumps.has(from)) return;
      for (let next = queue[0]; next && !frozen && !waiting; next = queue[0]) {
        if (to.writableNeedDrain) break;
        const early = next.due - performance.now();
        if (early > 0.15) {
          waiting = true;
          after(early, () => {
            waiting = false;
            pump();
          });
          break;
        }
        queue.shift();
        if (next.item === "end") to.end();
        else if (next.item === "close") {
          pumps.delete(from);
          to.destroySoon();
        } else deliver(next.item);
      }
      if (frozen || queuedBytes > MAX_QUEUED_BYTES) from.pause();
      else from.resume();
    }

    function enqueue(item: Buffer | "end" | "close") {
      if (typeof item !== "string") queuedBytes += item.length;
      queue.push({ due: performance.now() + oneWayMs, item });
      pump();
    }

    pumps.set(from, pump);
    from.on("data", enqueue).on("end", () => enqueue("end"));
    // An error is always followed by "close", which passes it on.
    from.on("close", () => enqueue("close")).on("error", () => {});
    to.on("drain", pump).on("close", pump);
  }

  const tcp = { allowHalfOpen: true, noDelay: true };
  const listener = net.createServer(tcp, (client) => {
    const server = net.connect({ ...tcp, host: "127.0.0.1", port: input.serverPort });
    carry(client, server, "up");
    carry(server, client, "down");
  });
  listener.listen(0, "127.0.0.1", () => parentPort?.postMessage(listener.address()));

  parentPort?.on("message", (order: RelayOrder) => {
    if (order.kind === "delay") oneWayMs = order.roundTripMs / 2;
    else if (order.kind === "freeze") frozen = order.frozen;
    else if (order.kind === "cutAfter" && order.bytes > 0) budget[order.direction] = order.bytes;
    else cut();
    for (const pump of pumps.values()) pump();
    Atomics.store(obeyed, 0, 1);
    Atomics.notify(obeyed, 0);
  });
}

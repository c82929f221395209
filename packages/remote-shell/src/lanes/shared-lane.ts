import { SshError } from "../contract/errors";
import type { ScriptCall, ScriptReply } from "../contract/scripts";
import type { LaneSource } from "./lane";
import { Pipeline } from "./pipeline";
import { ReplyBytes, unanswered } from "./replies";
import { abortable, settleWithin } from "./waiting";

/** A link that fails this soon after a request was most likely dead before it. */
const STALE_LINK_MS = 1000;
/** How long a change that has been sent is still waited for, once nobody wants it. */
const PATIENCE_MS = 5000;

/** The lane that all short calls share. It opens on first use, and again after a drop. */
export class SharedLane {
  #current: Pipeline | undefined;
  #opening: Promise<Pipeline> | undefined;

  constructor(private readonly source: LaneSource) {}

  async call(request: ScriptCall, mayRetry = true): Promise<ScriptReply> {
    const { signal, readOnly } = request;
    signal?.throwIfAborted();
    const pipeline = this.#live() ?? (await abortable(this.open(), signal));
    const sentAt = Date.now();
    const bytes = new ReplyBytes(this.source.label, request.maxBytes);
    const reply = pipeline.send(request, bytes);
    try {
      return await abortable(reply, signal);
    } catch (error) {
      if (signal?.aborted && !readOnly) {
        await settleWithin(reply, PATIENCE_MS);
        return Promise.race([reply, Promise.reject(unanswered(this.source.label, false))]);
      }
      const lost = error instanceof SshError && error.code === "CONNECTION_LOST";
      const stale = bytes.length === 0 && Date.now() - sentAt < STALE_LINK_MS;
      if (lost && stale && mayRetry) return this.call(request, false);
      throw error;
    }
  }

  async open(): Promise<Pipeline> {
    const live = this.#live();
    if (live) return live;
    this.#opening ??= this.source
      .open([])
      .then((lane) => {
        this.#current = new Pipeline(lane, this.source.label);
        return this.#current;
      })
      .finally(() => {
        this.#opening = undefined;
      });
    return this.#opening;
  }

  /** Gives the calls that have been sent time to be answered. */
  async drain(): Promise<void> {
    if (this.#current) await settleWithin(this.#current.drained, PATIENCE_MS);
  }

  #live(): Pipeline | undefined {
    return this.#current?.lane.alive ? this.#current : undefined;
  }
}

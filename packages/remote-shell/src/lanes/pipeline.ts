import type { ScriptCall, ScriptReply } from "../contract/scripts";
import type { Lane } from "./lane";
import { endStatus, ReplyBytes, requestLine, unanswered } from "./replies";

/** A host that keeps the link up but answers nothing, as on a dead NFS mount, is given up on. */
const SILENCE_MS = 120_000;

interface Pending {
  request: ScriptCall;
  bytes: ReplyBytes;
  resolve(reply: ScriptReply): void;
  reject(error: unknown): void;
}

/** Sends calls down one lane without waiting for one another, and pairs the replies with them in order. */
export class Pipeline {
  /** Resolves when every call sent so far has its answer. */
  drained: Promise<void> = Promise.resolve();
  #sent: Pending[] = [];
  #reading = false;

  constructor(
    readonly lane: Lane,
    private readonly label: string,
  ) {
    lane.busy = false;
  }

  /** `bytes` gathers the reply, so the caller can tell how much of it came. */
  send(request: ScriptCall, bytes = new ReplyBytes(this.label, request.maxBytes)) {
    return new Promise<ScriptReply>((resolve, reject) => {
      const line = requestLine(this.label, request);
      this.lane.request(request.libraries, `${line} </dev/null; champ_end $?`);
      this.#sent.push({ request, bytes, resolve, reject });
      if (!this.#reading) this.drained = this.#readReplies();
    });
  }

  async #readReplies(): Promise<void> {
    this.#reading = true;
    this.lane.busy = true;
    const silence = setTimeout(() => this.lane.close(), SILENCE_MS);
    let inStep = await this.lane.greeted;
    while (this.#sent.length > 0) {
      for (const pending of this.#sent.splice(0)) {
        inStep &&= await this.#readReply(pending, silence);
        if (inStep) continue;
        this.lane.close();
        pending.reject(unanswered(this.label, pending.request.readOnly));
      }
    }
    clearTimeout(silence);
    this.lane.busy = false;
    this.#reading = false;
  }

  async #readReply(pending: Pending, silence: NodeJS.Timeout): Promise<boolean> {
    const stderr = this.lane.readStderr();
    const onData = (data: Buffer) => {
      silence.refresh();
      pending.bytes.add(data);
    };
    const frame = await this.lane.out.until(onData).catch((error) => {
      pending.reject(error);
      return null;
    });
    const status = endStatus(frame);
    if (status === undefined) return false;
    const { text } = await stderr;
    silence.refresh();
    pending.resolve({ status, stdout: pending.bytes.finish(), stderr: text });
    return true;
  }
}

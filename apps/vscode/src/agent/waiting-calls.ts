import { isDeepStrictEqual } from "node:util";
import type { PreparedCall, Refusal } from "@champ/remote-tools";

const MAX_WAITING = 100;
const MAX_WAIT_MS = 30 * 60_000;

type Call = PreparedCall | Refusal;

interface Waiting {
  tool: string;
  input: unknown;
  call: Call;
  timer: NodeJS.Timeout;
}

const approvalOf = (call: Call) => (call.refusal ? undefined : call.approval);

/**
 * Calls between VS Code's `prepareInvocation` and `invoke`. It gives them no id and never reports a
 * no, so a call is known by its input, and counts as declined once it has waited too long.
 */
export class WaitingCalls {
  readonly #waiting = new Set<Waiting>();

  add(tool: string, input: unknown, call: Call): void {
    const timer = setTimeout(() => this.#decline(waiting), MAX_WAIT_MS).unref();
    const waiting: Waiting = { tool, input, call, timer };
    this.#waiting.add(waiting);
    const [oldest] = this.#waiting;
    if (oldest && this.#waiting.size > MAX_WAITING) void this.#decline(oldest);
  }

  /**
   * The call that the person has said yes to. Nothing, if that cannot be told: the input was never
   * prepared, or it was prepared more than once and showed different things.
   */
  take(tool: string, input: unknown): Call | undefined {
    const alike = [...this.#waiting].filter(
      (waiting) => waiting.tool === tool && isDeepStrictEqual(waiting.input, input),
    );
    const newest = alike.at(-1);
    if (!newest) return undefined;
    const shown = approvalOf(newest.call);
    if (alike.every(({ call }) => isDeepStrictEqual(approvalOf(call), shown))) {
      this.#remove(newest);
      return newest.call;
    }
    for (const waiting of alike) void this.#decline(waiting);
    return undefined;
  }

  async declineAll(): Promise<void> {
    await Promise.all([...this.#waiting].map((waiting) => this.#decline(waiting)));
  }

  #remove(waiting: Waiting): void {
    clearTimeout(waiting.timer);
    this.#waiting.delete(waiting);
  }

  async #decline(waiting: Waiting): Promise<void> {
    this.#remove(waiting);
    if (!waiting.call.refusal) await waiting.call.decline();
  }
}

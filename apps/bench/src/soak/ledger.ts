import assert from "node:assert/strict";
import { SshError } from "@champ/remote-shell";

/** What the product told its caller about a change. */
export type Verdict = "done" | "not done" | "unknown";

/** Failures that promise that nothing was changed. */
const HARMLESS = ["CONNECTION_LOST", "UNREACHABLE"];

/** The verdict that a failed call gave. Anything but a broken link is a fault, and is rethrown. */
export function verdictOf(error: unknown): Verdict {
  if (error instanceof SshError && error.code === "OUTCOME_UNKNOWN") return "unknown";
  if (error instanceof SshError && HARMLESS.includes(error.code)) return "not done";
  throw error;
}

/** Changes that each add their own token to one file, to be held against that file at the end. */
export class Ledger {
  readonly #verdicts = new Map<string, Verdict>();

  constructor(readonly file: string) {}

  async record(token: string, change: () => Promise<Verdict>): Promise<Verdict> {
    const verdict = await change().catch(verdictOf);
    this.#verdicts.set(token, verdict);
    return verdict;
  }

  check(text: string): void {
    const found = text.split("\n").filter((line) => this.#verdicts.has(line));
    const present = new Set(found);
    assert.equal(present.size, found.length, `${this.file}: a change was made twice`);
    for (const [token, verdict] of this.#verdicts) {
      if (verdict === "unknown") continue;
      assert.equal(
        present.has(token),
        verdict === "done",
        `${this.file}: ${token} was "${verdict}"`,
      );
    }
  }
}

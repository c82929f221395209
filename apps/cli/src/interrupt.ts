import { constants } from "node:os";

const controller = new AbortController();
let cause: NodeJS.Signals | undefined;

/** Aborts on Ctrl-C, on a request to end, and when nobody reads the output any more. */
export const interrupted = controller.signal;

export function interrupt(signal: NodeJS.Signals): void {
  cause ??= signal;
  controller.abort();
}

/** What a shell reports for a program that this signal ended. */
export const interruptedExitCode = () => 128 + (constants.signals[cause ?? "SIGINT"] ?? 13);

/** The first signal lets remote work be stopped and cleared up. A second ends the program at once. */
export function catchSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => interrupt(signal));
  }
}

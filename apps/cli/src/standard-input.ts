import { fstatSync, readFileSync, statSync } from "node:fs";
import { addAbortSignal } from "node:stream";
import { isatty } from "node:tty";
import { INLINE_BYTES } from "@champ/remote-shell";
import { interrupted } from "./interrupt";

/** Ends in an error on Ctrl-C, so that half of the input is never taken for the whole. */
export function standardInput(): AsyncIterable<Uint8Array> {
  return {
    [Symbol.asyncIterator]: () =>
      addAbortSignal(interrupted, process.stdin)[Symbol.asyncIterator](),
  };
}

/** Streaming costs round trips, so a terminal or `/dev/null` gives nothing and a small file its bytes. */
export function commandInput(): Uint8Array | AsyncIterable<Uint8Array> | undefined {
  const input = fstatSync(0);
  if (isatty(0) || (input.isCharacterDevice() && isNullDevice(input.rdev))) return undefined;
  return input.isFile() && input.size <= INLINE_BYTES ? readFileSync(0) : standardInput();
}

const isNullDevice = (device: number) =>
  process.platform === "win32" || device === statSync("/dev/null").rdev;

export async function readStandardInput(): Promise<string> {
  const { text } = await import("node:stream/consumers");
  return text(standardInput());
}

import type { ScriptExit, ScriptStream } from "../contract/scripts";
import type { Lane } from "./lane";
import type { LanePool } from "./pool";
import { endStatus, requestLine, unanswered } from "./replies";
import { onAbort } from "./waiting";

/** How long a function is given to clean up after its input was cut short. */
const CLEAN_UP_MS = 5000;

type Output = AsyncGenerator<Buffer, ScriptExit | undefined, void>;

/** Yields one reply's output. Returns `undefined` if the lane ends first. */
async function* readReply(lane: Lane): Output {
  const stderr = lane.readStderr();
  for (;;) {
    const item = await lane.out.next();
    if (Buffer.isBuffer(item)) {
      yield item;
      continue;
    }
    const status = endStatus(item);
    return status === undefined ? undefined : { status, stderr: (await stderr).text };
  }
}

async function* watched(lane: Lane, line: string, request: ScriptStream): Output {
  lane.request(request.libraries, `champ_stream ${line}`);
  const forget = onAbort(request.signal, () => lane.close());
  try {
    if (!(await lane.greeted)) return undefined;
    const exit = yield* readReply(lane);
    if (exit) lane.write("done\n");
    return exit;
  } finally {
    forget();
  }
}

async function pour(input: NonNullable<ScriptStream["input"]>, lane: Lane): Promise<void> {
  for await (const chunk of input) {
    if (!lane.input.writable) return;
    // Waiting for each write lets the source reuse its buffer, and keeps memory flat.
    await new Promise((written) => lane.input.write(chunk, written));
  }
}

async function* fed(
  lane: Lane,
  line: string,
  request: ScriptStream,
  input: NonNullable<ScriptStream["input"]>,
): Output {
  let cutShort: { reason: unknown } | undefined;
  const cut = (reason: unknown) => {
    if (!lane.input.writableEnded) cutShort = { reason };
    lane.input.end();
    setTimeout(() => lane.close(), CLEAN_UP_MS).unref();
  };
  const forget = onAbort(request.signal, () => cut(request.signal?.reason));
  try {
    if (!(await lane.readyForInput(request.libraries))) return undefined;
    lane.requestWithInput(request.libraries, line);
    pour(input, lane).then(() => lane.input.end(), cut);
    const exit = yield* readReply(lane);
    if (cutShort) throw cutShort.reason;
    return exit;
  } finally {
    forget();
    lane.close();
  }
}

/** Runs `ScriptRunner.stream` on a lane from the pool. */
export async function* streamScript(
  pool: LanePool,
  label: string,
  request: ScriptStream,
): AsyncGenerator<Buffer, ScriptExit, void> {
  const { input, signal, readOnly } = request;
  const line = requestLine(label, request);
  const lane = await pool.take(signal);
  let exit: ScriptExit | undefined;
  try {
    signal?.throwIfAborted();
    exit = yield* input ? fed(lane, line, request, input) : watched(lane, line, request);
    if (exit) return exit;
    signal?.throwIfAborted();
    throw unanswered(label, readOnly);
  } finally {
    if (!exit) lane.close();
    pool.give(lane);
    // Input uses a lane up, and with the next one ready, more input costs one round trip.
    if (input && exit) pool.prepareSpare((spare) => spare.readyForInput(request.libraries));
  }
}

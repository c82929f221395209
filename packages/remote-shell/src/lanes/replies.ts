import { SshError } from "../contract/errors";
import type { ScriptExit, ScriptReply, ScriptRequest } from "../contract/scripts";
import { ByteList } from "./byte-list";
import type { Frame } from "./frame-reader";
import { commandLine, holdsNul } from "./words";

const MAX_REPLY_BYTES = 256 * 1024 * 1024;

/** The request's function and arguments as a line of shell. */
export function requestLine(label: string, request: ScriptRequest): string {
  const words = [request.name, ...(request.args ?? [])];
  if (words.some(holdsNul)) {
    throw new SshError("INVALID_ARGUMENT", label, "A NUL byte cannot be passed to a shell.");
  }
  return commandLine(words);
}

/** The status in an `end` frame, or `undefined` for anything else. */
export function endStatus(frame: Frame | null): number | undefined {
  return frame?.[0] === "end" && /^\d{1,3}$/.test(frame[1] ?? "") ? Number(frame[1]) : undefined;
}

/** The error for a request whose reply will never come. */
export function unanswered(label: string, changesNothing: boolean | undefined): SshError {
  return changesNothing
    ? new SshError(
        "CONNECTION_LOST",
        label,
        `The connection to ${label} was lost. Nothing was changed; try again.`,
      )
    : new SshError(
        "OUTCOME_UNKNOWN",
        label,
        `Outcome unknown: no answer came from ${label} after the change was sent. Check whether it happened before repeating it.`,
      );
}

/** Gathers a reply's bytes, and throws once they pass the limit. */
export class ReplyBytes extends ByteList {
  constructor(
    private readonly label: string,
    private readonly maxBytes = MAX_REPLY_BYTES,
  ) {
    super();
  }

  override add(data: Buffer): void {
    super.add(data);
    if (this.length > this.maxBytes) {
      const message = `A reply from ${this.label} passed its limit of ${this.maxBytes} bytes.`;
      throw new SshError("BAD_REPLY", this.label, message);
    }
  }
}

/** Reads a whole stream into memory. More than `maxBytes` stops it, with `BAD_REPLY`. */
export async function collect(
  stream: AsyncGenerator<Buffer, ScriptExit, void>,
  maxBytes?: number,
): Promise<ScriptReply> {
  const bytes = new ReplyBytes("the host", maxBytes);
  try {
    for (;;) {
      const step = await stream.next();
      if (step.done) return { ...step.value, stdout: bytes.finish() };
      bytes.add(step.value);
    }
  } finally {
    await stream.return({ status: 0, stderr: "" });
  }
}

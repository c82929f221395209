import type { Socket } from "node:net";
import { deserialize, serialize } from "node:v8";
import type {
  HostInfo,
  ScriptCall,
  ScriptReply,
  SshErrorCode,
  SshTarget,
} from "@champ/remote-shell";

/**
 * A new shell costs three round trips even on a shared login. So a small background process, the
 * keeper, holds one open between runs and passes their short requests to it. It is only a shortcut:
 * without one, a run opens a shell of its own.
 */
export interface KeeperSettings {
  socket: string;
  target: SshTarget;
  persistMs: number;
}

export type Request = { id: number; call: Omit<ScriptCall, "signal"> } | "quit";

export type Answer = { reply: ScriptReply } | { code: SshErrorCode; message: string };

/** The first message, sent once the shell is ready, has `info`. */
export type Response = { info: HostInfo } | ({ id: number } & Answer);

const PREFIX_BYTES = 4;

export function send(socket: Socket, message: Request | Response): void {
  const body = serialize(message);
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(body.length);
  socket.write(Buffer.concat([prefix, body]));
}

/** A message that is cut short is never delivered. */
export function receive<Message>(socket: Socket, handle: (message: Message) => void): void {
  let length: number | undefined;
  socket.on("readable", () => {
    for (;;) {
      const wanted = length ?? PREFIX_BYTES;
      const bytes: Buffer | null = socket.read(wanted);
      if (bytes?.length !== wanted) return;
      if (length !== undefined) handle(deserialize(bytes));
      length = length === undefined ? bytes.readUInt32BE() : undefined;
    }
  });
}

import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type * as VsCode from "vscode";

/** The test's end of the driver extension, which connects each time a window starts. */
export async function startDriver(path: string) {
  const pending = new Map<number, (reply) => void>();
  let socket: Socket;
  let calls = 0;
  const server = createServer((next) => {
    socket = next;
    createInterface({ input: next })
      .on("error", () => {})
      .on("line", (line) => {
        const reply = JSON.parse(line);
        pending.get(reply.id)?.(reply);
      });
  });
  await once(server.listen(path), "listening");

  return {
    nextWindow: () => once(server, "connection"),
    /** `work` is sent as text, so it may use only its arguments. */
    run<Result>(work: (vscode: typeof VsCode, ...args) => Result, ...args: unknown[]) {
      const id = ++calls;
      return new Promise<Awaited<Result>>((resolve, reject) => {
        pending.set(id, ({ value, error }) =>
          error ? reject(Object.assign(new Error(error.message), error)) : resolve(value),
        );
        socket.write(`${JSON.stringify({ id, source: `${work}`, args })}\n`);
      });
    },
    close: () => server.close(),
  };
}

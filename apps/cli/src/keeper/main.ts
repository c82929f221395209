import { closeSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { type ScriptCall, type ScriptLibrary, SshConnection, SshError } from "@champ/remote-shell";
import { type Answer, type KeeperSettings, type Request, receive, send } from "./wire";

const MAX_IDLE_MS = 30_000;

const { socket: path, target, persistMs }: KeeperSettings = JSON.parse(process.argv[2] ?? "");
const clients = new Set<Socket>();
const libraries = new Map<string, ScriptLibrary>();
const server = createServer(serve);

// It has nobody to ask for a password, so it lives only as long as the login that it joined.
const connection = new SshConnection({
  ...target,
  persistMs,
  onStateChange: (state) => state === "disconnected" && end(),
});
const idle = setTimeout(
  () => (clients.size > 0 ? idle.refresh() : end()),
  Math.min(persistMs, MAX_IDLE_MS),
);

server.on("error", () => process.exit(1));
server.listen(path, () => {
  // The run that started this process waits for its output to close.
  closeSync(1);
  connection.info().catch(end);
});
process.once("SIGTERM", end);

function end(): void {
  if (!server.listening) return;
  server.close();
  // The turn of the event loop lets the last answers go out.
  void connection.close().finally(() => setImmediate(() => process.exit()));
}

function serve(client: Socket): void {
  clients.add(client);
  client.on("error", () => {});
  client.on("close", () => {
    clients.delete(client);
    idle.refresh();
  });
  connection.info().then((info) => send(client, { info }), end);
  receive<Request>(client, async (request) => {
    if (request === "quit") return end();
    send(client, { id: request.id, ...(await answer(request.call)) });
  });
}

async function answer(call: ScriptCall): Promise<Answer> {
  // A shell loads each library once, and knows it by its identity.
  const known = call.libraries.map((library) => {
    if (!libraries.has(library.source)) libraries.set(library.source, library);
    return libraries.get(library.source) ?? library;
  });
  try {
    return { reply: await connection.call({ ...call, libraries: known }) };
  } catch (error) {
    if (error instanceof SshError) return { code: error.code, message: error.message };
    return { code: "OUTCOME_UNKNOWN", message: String(error) };
  }
}

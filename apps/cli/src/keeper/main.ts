import { closeSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import {
  type ScriptCall,
  type ScriptLibrary,
  type ScriptRequest,
  SshConnection,
  SshError,
} from "@champ/remote-shell";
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

async function serve(client: Socket): Promise<void> {
  const left = new AbortController();
  clients.add(client);
  client.on("error", () => {});
  client.on("close", () => {
    left.abort();
    clients.delete(client);
    idle.refresh();
  });
  connection.info().then((info) => send(client, { info }), end);
  for await (const request of receive<Request>(client)) {
    if (request === "quit") end();
    else if ("stream" in request) void relay(client, { ...request.stream, signal: left.signal });
    else void answer(request.call).then((found) => send(client, { id: request.id, ...found }));
  }
}

/** A shell loads each library once, and knows it by its identity. */
function withKnownLibraries<Script extends ScriptRequest>(script: Script): Script {
  const known = script.libraries.map((library) => {
    if (!libraries.has(library.source)) libraries.set(library.source, library);
    return libraries.get(library.source) ?? library;
  });
  return { ...script, libraries: known };
}

async function answer(call: ScriptCall): Promise<Answer> {
  try {
    return { reply: await connection.call(withKnownLibraries(call)) };
  } catch (error) {
    if (error instanceof SshError) return { code: error.code, message: error.message };
    return { code: "OUTCOME_UNKNOWN", message: String(error) };
  }
}

async function relay(client: Socket, script: ScriptRequest): Promise<void> {
  try {
    const stream = connection.stream({ ...withKnownLibraries(script), readOnly: true });
    let next = await stream.next();
    for (; !next.done; next = await stream.next()) await send(client, { output: next.value });
    await send(client, { exit: next.value });
  } catch {
    client.end();
  }
}

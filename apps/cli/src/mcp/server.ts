import {
  type PreparedCall,
  type RemoteToolOptions,
  type ToolResult,
  toMcpTool,
} from "@champ/remote-tools";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { version } from "../../package.json";
import { openTools } from "../session/agent-tools";
import { EXIT } from "../session/failure";
import { untilInterrupted } from "../session/interrupt";
import type { Session } from "../session/session";
import { Approvals, WAIT_MS } from "./approvals";

const CANNOT_ASK =
  "This call needs the user's approval, and this MCP client cannot ask for it (it has no elicitation). Nothing was done. If the client confirms tool calls itself, the user can start champ-remote mcp with --approval client.";
const HOW_TO_LOG_IN =
  "This server has no terminal. If the host needs a password or a code, the user can set SSH_ASKPASS in the server's environment, or log in first with `champ-remote exec HOST --persist 28800 -- true` and start the server with --persist 28800.";

/** Gives the exit code, once the session is over and every call has been stopped. */
export async function serve(session: Session, options: RemoteToolOptions): Promise<number> {
  const tools = await openTools(session, options);
  const approvals = new Approvals();
  const running = new Set<Promise<unknown>>();

  async function run(call: PreparedCall, { mcpReq }: ServerContext) {
    const result = call.run({
      abortSignal: mcpReq.signal,
      reportProgress: progressReporter(mcpReq),
    });
    running.add(result);
    return toContent(await result.finally(() => running.delete(result)));
  }

  function createServer(): Server {
    const server = new Server(
      { name: "champ-remote", version },
      { capabilities: { tools: {} }, inputRequired: { roundTimeoutMs: WAIT_MS } },
    );
    server.setRequestHandler("tools/list", () => ({
      tools: tools.getAll().map(toMcpTool) as Tool[],
    }));
    // After a question, the SDK or the client sends the same request again, with the answer.
    server.setRequestHandler("tools/call", async ({ params }, context) => {
      const { name, arguments: args = {} } = params;
      const answered = approvals.take(params, context);
      if (answered?.approved) return run(answered.call, context);
      if (answered) return toContent(await answered.call.decline());

      const call = await tools.prepare(name, args, { abortSignal: context.mcpReq.signal });
      if (call.refusal && !tools.get(name)) {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, call.refusal.output);
      }
      if (call.refusal) return toContent(call.refusal);
      if (!call.approval) return run(call, context);
      if (canAsk(server, context)) return approvals.ask(params, call, call.approval);
      return toContent({ ...(await call.decline()), output: CANNOT_ASK });
    });
    return server;
  }

  const transport = new StdioServerTransport();
  const serving = serveStdio(createServer, {
    transport,
    onerror(error) {
      // Its message is a page of JSON.
      if (error.name === "ZodError") session.warn("Ignored a message that is not JSON-RPC.");
      else session.report(error);
    },
  });
  const closed = new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
  await untilInterrupted(closed).catch(() => {});
  // The transport also closes when it fails, as on a message that is too large.
  const clientLeft = process.stdin.readableEnded;
  await serving.close();
  await Promise.all([...running, approvals.declineAll()]);
  return clientLeft ? 0 : EXIT.failed;
}

function toContent({ success, output, metadata }: ToolResult): CallToolResult {
  const text = metadata?.code === "AUTH_FAILED" ? `${output}\n${HOW_TO_LOG_IN}` : output;
  return { content: [{ type: "text", text }], isError: !success };
}

/** Newer clients state their capabilities in each request, older ones once. */
function canAsk(server: Server, { mcpReq }: ServerContext): boolean {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const stated = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
  const elicitation = (stated ?? server.getClientCapabilities())?.elicitation;
  return (
    elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined)
  );
}

function progressReporter({ _meta, notify }: ServerContext["mcpReq"]) {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message: string) => {
    const params = { progressToken, progress: ++progress, message };
    // A client that has gone cannot be told, and the call is cancelled by its own signal.
    notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

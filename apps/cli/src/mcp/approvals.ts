import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Approval, PreparedCall } from "@champ/remote-tools";
import {
  type CallToolRequestParams,
  inputRequired,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";

export const WAIT_MS = 30 * 60_000;
const MAX_WAITING = 100;

interface Waiting {
  params: CallToolRequestParams;
  call: PreparedCall;
  expiry: NodeJS.Timeout;
}

/** Calls that wait for a person. A yes runs the very call that was shown, once. */
export class Approvals {
  readonly #waiting = new Map<string, Waiting>();

  ask(params: CallToolRequestParams, call: PreparedCall, approval: Approval) {
    const [oldest] = this.#waiting.keys();
    if (oldest && this.#waiting.size >= MAX_WAITING) void this.#remove(oldest)?.call.decline();
    const id = randomUUID();
    const expiry = setTimeout(() => this.#remove(id)?.call.decline(), WAIT_MS);
    this.#waiting.set(id, { params, call, expiry });
    // A form with no fields: the client's own Accept and Decline are the answer.
    const question = inputRequired.elicit({
      message: messageOf(approval),
      requestedSchema: { type: "object", properties: {} },
    });
    return inputRequired({ requestState: id, inputRequests: { approval: question } });
  }

  /** `undefined` unless this request answers a question about these same arguments. */
  take(params: CallToolRequestParams, { mcpReq }: ServerContext) {
    const waiting = this.#remove(String(mcpReq.requestState()));
    if (!waiting) return undefined;
    const answer = inputResponse(mcpReq.inputResponses, "approval");
    const isSame =
      waiting.params.name === params.name &&
      isDeepStrictEqual(waiting.params.arguments, params.arguments);
    return {
      call: waiting.call,
      approved: isSame && answer.kind === "elicit" && answer.action === "accept",
    };
  }

  declineAll(): Promise<unknown> {
    return Promise.all([...this.#waiting.keys()].map((id) => this.#remove(id)?.call.decline()));
  }

  #remove(id: string): Waiting | undefined {
    const waiting = this.#waiting.get(id);
    clearTimeout(waiting?.expiry);
    this.#waiting.delete(id);
    return waiting;
  }
}

/** Some clients render Markdown. Indented, the model's text stays text there, and reads well elsewhere. */
function messageOf({ description, preview: { label, content } }: Approval): string {
  const block = [...(label ? [label] : []), ...content.trimEnd().split("\n")].map(
    (line) => `    ${line}`,
  );
  const heading = description.replace(/[`<[]/g, "\\$&");
  return `${heading}\n\n${block.join("\n")}`;
}

import type { PromptRequest } from "@champ/remote-shell";
import { visible } from "../basics";

/** A server chooses a challenge's words, so the question starts by saying who is asking. */
export function wordingOf({ kind, message, destination, fromJumpHost, retry }: PromptRequest) {
  const asker = fromJumpHost ? `jump host on the way to ${destination}` : destination;
  const question = `${retry ? "That was not accepted.\n" : ""}[${asker}] ${message.trim()}`;
  return { question: visible(question), hidden: kind !== "host-key" && kind !== "confirm" };
}

import type { SaveReceipt } from "@champ/remote-fs";

/** How a save's report ends: with the hash that a next change can expect. */
export function receipt({ hash, atomic }: SaveReceipt & { hash?: string }): string {
  const inPlace = atomic ? "" : " Saved in place, to keep its owner and links.";
  return `${inPlace}${hash ? ` New hash: ${hash}` : ""}`;
}

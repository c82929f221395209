import { createHash, type Hash } from "node:crypto";

export const startHash = (): Hash => createHash("sha256");

export const finishHash = (hash: Hash): string => `sha256:${hash.digest("hex")}`;

/** `sha256:<hex>`, as in a file's `hash`. */
export const hashOf = (bytes: Uint8Array): string => finishHash(startHash().update(bytes));

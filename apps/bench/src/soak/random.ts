import { createHash } from "node:crypto";

/** Gives whole numbers below a bound, the same ones for the same seed. */
export type Random = (bound: number) => number;

export function seeded(seed: string): Random {
  let count = 0;
  return (bound) =>
    createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % bound;
}

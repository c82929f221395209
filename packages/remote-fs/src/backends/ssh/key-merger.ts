import type { Context, Key } from "../../contract/backend";
import type { Host } from "./host";
import { type Answer, Merger } from "./merger";

export interface Asked {
  context: Context;
  key: Key;
}

/** Their paths must fit in the arguments of one program. */
const KEYS_PER_REQUEST = 256;
const KEY_CHARACTERS_PER_REQUEST = 24_000;

export const weighKey = (key: Key): number =>
  Math.max(1 / KEYS_PER_REQUEST, key.length / KEY_CHARACTERS_PER_REQUEST);

/** Merges questions about keys under one root. */
export const keyMerger = <Item extends Asked, Result>(
  host: Host,
  send: (items: [Item, ...Item[]]) => Promise<Answer<Result>[]>,
): Merger<Item, Result> =>
  new Merger({
    groupOf: ({ context }) => host.root(context).toString("latin1"),
    weigh: ({ key }) => weighKey(key),
    send,
  });

/** One caller's abort may stop a request only if nobody else waits for it. */
export const soleSignal = ([first, ...others]: [Asked, ...Asked[]]): AbortSignal | undefined =>
  others.length === 0 ? first.context.signal : undefined;

/** A place below a backend's root: `a/b`, or `""` for the root. It has no `.`, `..` or empty part. */
export type Key = string;

export type Access = "read" | "write";

/** What every backend call is told. */
export interface Context {
  sessionId: string;
  signal?: AbortSignal;
  /**
   * A policy's say on where links lead. When following links takes a key somewhere else, a backend
   * asks this about the real key before it changes anything or returns anything from there, and
   * fails with `POLICY_DENIED` on a no. A backend with no links can ignore it.
   */
  permits?: (realKey: Key, access: Access) => boolean;
  /**
   * A backend with links calls this, before it answers, when they take a key that it was given
   * somewhere else. A policy can then judge what is below that key by its real place too.
   */
  onRedirect?: (key: Key, realKey: Key) => void;
}

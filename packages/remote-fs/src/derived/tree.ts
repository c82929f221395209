import type { BackendCore, Context, Entry, Key } from "../contract/backend";
import { failure, joinKey } from "../contract/keys";
import { LIMITS } from "../contract/limits";
import type { Metadata } from "../contract/records";

const FOLDERS_AT_ONCE = 64;

/** Everything below a folder whose own entries are given, by relative key, parents first. No link is followed. */
export async function treeBelow(
  core: BackendCore,
  context: Context,
  key: Key,
  entries: readonly Entry[],
): Promise<Map<Key, Metadata>> {
  const tree = new Map<Key, Metadata>();
  const unlisted: Key[] = [];
  const add = (folder: Key, found: readonly Entry[]) => {
    for (const entry of found) {
      tree.set(joinKey(folder, entry.name), entry);
      if (entry.type === "directory") unlisted.push(joinKey(folder, entry.name));
    }
  };
  add("", entries);
  while (unlisted.length > 0) {
    context.signal?.throwIfAborted();
    if (tree.size > LIMITS.listEntries) {
      throw failure(
        "EFBIG",
        key,
        `The tree has over ${LIMITS.listEntries} entries. Take it in parts.`,
      );
    }
    await Promise.all(
      unlisted
        .splice(0, FOLDERS_AT_ONCE)
        .map(async (folder) => add(folder, await core.list(context, joinKey(key, folder)))),
    );
  }
  return tree;
}

import type { BackendCore, Context, Key } from "../contract/backend";
import { failure, joinKey } from "../contract/keys";
import { LIMITS } from "../contract/limits";
import type { Metadata } from "../contract/records";

const FOLDERS_AT_ONCE = 64;

/** Everything below a folder, by relative key, parents first. No link inside it is followed. */
export async function treeBelow(
  core: BackendCore,
  context: Context,
  key: Key,
): Promise<Map<Key, Metadata>> {
  const tree = new Map<Key, Metadata>();
  const unlisted: Key[] = [""];
  const add = async (folder: Key) => {
    for (const entry of await core.list(context, joinKey(key, folder))) {
      tree.set(joinKey(folder, entry.name), entry);
      if (entry.type === "directory") unlisted.push(joinKey(folder, entry.name));
    }
  };
  while (unlisted.length > 0) {
    context.signal?.throwIfAborted();
    if (tree.size > LIMITS.listEntries) {
      throw failure(
        "EFBIG",
        key,
        `The tree has over ${LIMITS.listEntries} entries. Take it in parts.`,
      );
    }
    await Promise.all(unlisted.splice(0, FOLDERS_AT_ONCE).map(add));
  }
  return tree;
}

import type { Backend, BackendCore, Context, Key } from "../contract/backend";
import { failure, joinKey } from "../contract/keys";
import { LIMITS } from "../contract/limits";
import type { SearchBackend } from "../contract/search";
import { type Folder, IGNORE_FILE } from "./ignore-rules";
import { readRules, scanTree, type Tree, walkTree } from "./tree-search";

type Source = BackendCore & Partial<Pick<Backend, "readStream">>;

/** Searches by listing and reading, for a backend that has no better way. */
export function deriveSearch(core: Source): SearchBackend {
  return {
    walk: (context, query) => walkTree(treeOf(core, context, query.key), context, query),
    scan: (context, query) => scanTree(treeOf(core, context, query.key), context, query),
  };
}

function treeOf(core: Source, context: Context, start: Key): Tree {
  async function* read(key: Key) {
    if (core.readStream) return yield* core.readStream(context, key);
    const file = await core.read(context, key, LIMITS.fileBytes);
    if (!file) throw failure("ENOENT", key);
    yield file.bytes;
  }

  async function chain() {
    const found = await core.stat(context, start);
    if (!found) throw failure("ENOENT", start);
    const type = found.targetType ?? found.type;
    if (type === "file") return undefined;
    if (type === "other") throw notSearchable(start);
    const folders: Folder[] = [];
    let key = "";
    for (const name of ["", ...(start ? start.split("/") : [])]) {
      key = joinKey(key, name);
      const isRepository = (await core.stat(context, joinKey(key, ".git"))) !== null;
      folders.push({ name, isRepository, rules: await readRules(read(joinKey(key, IGNORE_FILE))) });
    }
    return folders;
  }

  return { chain, read, readIgnoreFile: read, list: (key) => core.list(context, key) };
}

export function notSearchable(key: Key) {
  return failure("NOT_A_FILE", key, "This is a FIFO, socket or device, which cannot be searched.");
}

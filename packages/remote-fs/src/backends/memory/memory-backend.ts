import type { BackendCore, Context, Key, SaveOptions } from "../../contract/backend";
import { failure, nameOf, parentOf } from "../../contract/keys";
import type { Metadata } from "../../contract/records";
import { hashOf } from "../../text/hash";

interface File {
  type: "file";
  bytes: Buffer;
  mode: number;
  time: number;
}

interface Folder {
  type: "directory";
  children: Map<string, Node>;
  mode: number;
  time: number;
}

type Node = File | Folder;

const newFolder = (mode = 0o755): Folder => ({
  type: "directory",
  children: new Map(),
  mode,
  time: Date.now(),
});

const isReadonly = (node: Node) => (node.mode & 0o222) === 0;

const namesOf = (key: Key) => (key ? key.split("/") : []);

const describe = (node: Node): Metadata => ({
  type: node.type,
  sizeBytes: node.type === "file" ? node.bytes.length : 0,
  mode: node.mode,
  isReadonly: isReadonly(node),
  updatedAt: new Date(node.time),
});

function holds(expected: SaveOptions["expected"], node: Node | undefined): boolean {
  if (expected === undefined) return true;
  if (expected === "absent") return node === undefined;
  if (node?.type !== "file") return false;
  return "bytes" in expected
    ? node.bytes.equals(expected.bytes)
    : hashOf(node.bytes) === expected.hash;
}

/** No method awaits, so each is atomic. Bytes are copied in and out, so callers cannot change a file. */
export class MemoryBackend implements BackendCore {
  readonly #roots = new Map<string, Folder>();

  async read(context: Context, key: Key, maxBytes: number) {
    const node = this.#find(context, key);
    if (!node) return null;
    if (node.type === "directory") throw failure("EISDIR", key);
    if (node.bytes.length > maxBytes) throw failure("EFBIG", key);
    return { metadata: describe(node), bytes: Buffer.from(node.bytes) };
  }

  async write(context: Context, key: Key, bytes: Uint8Array, { mode, expected }: SaveOptions) {
    const old = this.#find(context, key);
    if (!holds(expected, old)) return null;
    if (old?.type === "directory") throw failure("EISDIR", key);
    if (old && isReadonly(old)) throw failure("EACCES", key);
    const file: File = {
      type: "file",
      bytes: Buffer.from(bytes),
      mode: mode ?? old?.mode ?? 0o644,
      // Watching must tell apart two saves in one millisecond.
      time: Math.max(Date.now(), (old?.time ?? 0) + 1),
    };
    this.#put(context, key, file);
    return { metadata: describe(file), atomic: true };
  }

  async stat(context: Context, key: Key) {
    const node = this.#find(context, key);
    return node ? describe(node) : null;
  }

  async list(context: Context, key: Key) {
    const node = this.#find(context, key);
    if (node?.type !== "directory") throw this.#notAFolder(context, key);
    return [...node.children].map(([name, child]) => ({ ...describe(child), name }));
  }

  async remove(context: Context, key: Key, recursive: boolean) {
    const node = this.#find(context, key);
    if (node?.type === "directory" && node.children.size > 0 && !recursive) {
      throw failure("ENOTEMPTY", key);
    }
    return node !== undefined && this.#parent(context, key).children.delete(nameOf(key));
  }

  async createDirectory(context: Context, key: Key, mode?: number) {
    const node = this.#find(context, key) ?? this.#put(context, key, newFolder(mode));
    if (node.type === "file") throw failure("EEXIST", key);
    return describe(node);
  }

  async rename(context: Context, from: Key, to: Key, overwrite: boolean) {
    const node = this.#find(context, from);
    if (!node) throw failure("ENOENT", from);
    const old = this.#find(context, to);
    if (old && !(overwrite && old.type === "file" && node.type === "file"))
      throw failure("EEXIST", to);
    if (old && isReadonly(old)) throw failure("EACCES", to);
    this.#put(context, to, node);
    this.#parent(context, from).children.delete(nameOf(from));
  }

  #find({ sessionId }: Context, key: Key): Node | undefined {
    let node: Node | undefined = this.#roots.get(sessionId) ?? newFolder();
    for (const name of namesOf(key)) {
      node = node?.type === "directory" ? node.children.get(name) : undefined;
    }
    return node;
  }

  #notAFolder(context: Context, key: Key): Error {
    let nearest = key;
    while (!this.#find(context, nearest)) nearest = parentOf(nearest);
    return failure(this.#find(context, nearest)?.type === "file" ? "ENOTDIR" : "ENOENT", key);
  }

  #put(context: Context, key: Key, node: Node): Node {
    this.#parent(context, key).children.set(nameOf(key), node);
    return node;
  }

  /** Creates it if need be. */
  #parent({ sessionId }: Context, key: Key): Folder {
    let folder = this.#roots.get(sessionId) ?? newFolder();
    this.#roots.set(sessionId, folder);
    for (const name of namesOf(parentOf(key))) {
      const child = folder.children.get(name) ?? newFolder();
      if (child.type === "file") throw failure("ENOTDIR", key);
      folder.children.set(name, child);
      folder = child;
    }
    return folder;
  }
}

import { setMaxListeners } from "node:events";
import { posix } from "node:path";
import type { Amount } from "../output/progress";
import { describeError, EXIT, exitCodeOf } from "../session/failure";
import type { Destination } from "../targets/destination";
import type { Place } from "../targets/place";
import { digestOf, readSmall, SMALL_BYTES } from "./content";
import { type Disk, diskOf } from "./disk";
import { findEnds } from "./ends";
import { type Attempt, type Item, plan } from "./plan";
import { copyWholeTree } from "./whole-tree";

const BATCH = { files: 500, bytes: 8 * 1024 * 1024 };
const BATCHES_AT_ONCE = 4;
const STREAMS_AT_ONCE = 4;
/** What filling a folder takes. */
const OWNER = 0o700;

/** Copies sources one after another, and keeps count. Every file arrives whole or not at all. */
export class Copy {
  readonly done: Amount = { files: 0, bytes: 0 };
  readonly total: Amount = { files: 0, bytes: 0 };
  failures = 0;
  readonly #fatal = new AbortController();
  readonly #signal: AbortSignal;

  constructor(
    signal: AbortSignal,
    private readonly report: (error: unknown) => void,
  ) {
    this.#signal = AbortSignal.any([signal, this.#fatal.signal]);
    setMaxListeners(0, this.#signal);
  }

  /** `path` is the destination itself, or a name in it. */
  async run(source: Place, destination: Destination, path: string): Promise<void> {
    const ends = await findEnds(source, destination, path, this.#signal);
    if (await copyWholeTree(ends, this, this.#signal)) return;
    const { failures } = this;
    const items = await plan(ends, this.#attempt, this.#signal);
    const disk = diskOf(destination);
    const files = items.filter(({ type }) => type === "file");
    const folders = items.filter(({ type, exists }) => type === "directory" && !exists);
    this.total.files += files.length;
    for (const { sizeBytes } of files) this.total.bytes += sizeBytes;

    const isWhole = folders[0]?.to === path && this.failures === failures;
    if (isWhole && (await this.#copyOnHost(source, destination, ends.root.path, items))) return;

    if (folders[0]?.to === path) await destination.files.createDirectory(posix.dirname(path));
    await disk.makeFolders(folders.map(({ to }) => to));

    const copyFile = (item: Item) => this.#attempt(() => this.#copyFile(source, destination, item));
    const large = files.filter(({ sizeBytes }) => sizeBytes > SMALL_BYTES);
    const small = batches(files.filter(({ sizeBytes }) => sizeBytes <= SMALL_BYTES));
    await Promise.all([
      // Not left for last: a second try would take the private mode for the folder's own.
      this.#setModes(disk, folders, OWNER),
      inTurns(large, STREAMS_AT_ONCE, copyFile),
      inTurns(small, BATCHES_AT_ONCE, (batch) => Promise.all(batch.map(copyFile))),
    ]);

    // Links come after all writing, so that nothing can be written through one.
    const links = items.filter(({ type }) => type === "symlink");
    await Promise.all(
      links.map(({ linkTarget = "", to }) => this.#attempt(() => disk.makeLink(linkTarget, to))),
    );
    await this.#setModes(
      disk,
      folders.filter(({ mode }) => (mode & OWNER) !== OWNER),
    );
  }

  async #setModes(disk: Disk, folders: readonly Item[], added = 0): Promise<void> {
    const modes = new Map(folders.map(({ mode }) => [mode, [] as string[]]));
    for (const { mode, to } of folders.toReversed()) modes.get(mode)?.push(to);
    await Promise.all(
      [...modes].map(([mode, paths]) => this.#attempt(() => disk.setMode(mode | added, paths))),
    );
  }

  readonly #attempt: Attempt = async (work) => {
    try {
      this.#signal.throwIfAborted();
      return await work();
    } catch (error) {
      const isFatal = exitCodeOf(error) !== EXIT.failed || describeError(error).code === "ENOSPC";
      if (isFatal) this.#fatal.abort(error);
      this.#signal.throwIfAborted();
      this.failures++;
      this.report(error);
      return undefined;
    }
  };

  async #copyFile(source: Place, destination: Place, item: Item): Promise<void> {
    const signal = this.#signal;
    // Git's objects are read-only, and a second copy of a repository must not fail on each of them.
    if (item.mayBeDone) {
      const [wanted, found] = await Promise.all([
        digestOf(source, item.from, signal),
        digestOf(destination, item.to, signal),
      ]);
      if (wanted === found) return this.#count(item);
    }
    if (item.sizeBytes <= SMALL_BYTES) return this.#send(source, destination, item);
    if (await this.#copyOnHost(source, destination, item.from, [item])) return;
    await this.#stream(source, destination, item);
  }

  /**
   * Has the host copy a new file or tree itself, which spares the link two crossings but would keep
   * set-id bits. False if nothing was copied: going file by file then works or names the fault.
   */
  async #copyOnHost(source: Place, destination: Place, from: string, items: readonly Item[]) {
    const [top] = items;
    const isOneHost = source.shell !== undefined && source.shell === destination.shell;
    if (!top || top.exists || !isOneHost || items.some(({ isSetId }) => isSetId)) return false;
    try {
      await destination.files.copy(from, top.to, { signal: this.#signal });
    } catch (error) {
      if (this.#signal.aborted || exitCodeOf(error) !== EXIT.failed) throw error;
      return false;
    }
    for (const item of items) if (item.type === "file") this.#count(item);
    return true;
  }

  #count({ sizeBytes }: Pick<Item, "sizeBytes">): void {
    this.done.bytes += sizeBytes;
    this.done.files++;
  }

  async #send(source: Place, destination: Place, item: Item): Promise<void> {
    const bytes = await readSmall(source, item.from, this.#signal);
    if (!bytes) return this.#stream(source, destination, item);
    await destination.files.writeFile(item.to, bytes, this.#saving(item));
    this.#count({ sizeBytes: bytes.length });
  }

  async #stream(source: Place, destination: Place, item: Item): Promise<void> {
    const { done } = this;
    async function* counted(signal: AbortSignal) {
      for await (const chunk of source.files.readStream(item.from, { signal })) {
        done.bytes += chunk.length;
        yield chunk;
      }
    }
    await destination.files.writeStream(item.to, counted(this.#signal), this.#saving(item));
    done.files++;
  }

  /** A file that is replaced keeps its own mode, so that a private one stays private. */
  #saving({ exists, mode }: Item) {
    return { signal: this.#signal, ...(!exists && { mode, ifAbsent: true }) };
  }
}

function batches(items: readonly Item[]): Item[][] {
  const all: Item[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    if (bytes > BATCH.bytes || all.at(-1)?.length === BATCH.files) {
      all.push([]);
      bytes = 0;
    }
    all.at(-1)?.push(item);
    bytes += item.sizeBytes;
  }
  return all;
}

async function inTurns<Job>(
  jobs: readonly Job[],
  atOnce: number,
  work: (job: Job) => Promise<unknown>,
) {
  const queue = jobs.values();
  const worker = async () => {
    for (const job of queue) await work(job);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

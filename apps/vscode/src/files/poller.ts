import { posix } from "node:path";
import type { FileChange, SessionView } from "@champ/remote-fs";

interface Events {
  changed(changes: FileChange[]): void;
  /** Changes are reported from now on. One made just before may have been missed. */
  began(path: string): void;
}

/** Keeps one host's watchers in step with a changing set of paths. They share each poll. */
export class Poller {
  readonly #watching = new Map<string, AbortController>();
  readonly #rechecks = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly files: SessionView,
    private readonly events: Events,
    private readonly intervalMs = 1500,
  ) {}

  watchOnly(paths: ReadonlySet<string>): void {
    for (const [path, controller] of this.#watching) {
      if (paths.has(path)) continue;
      controller.abort();
      this.#watching.delete(path);
    }
    for (const path of paths) if (!this.#watching.has(path)) void this.#watch(path);
  }

  /**
   * A poll is compared with the poll before, which misses an entry that the editor saw come and go
   * between two. So a folder is once compared with the names that the editor has, after a poll.
   */
  recheck(folder: string, shown: ReadonlySet<string>): void {
    clearTimeout(this.#rechecks.get(folder));
    const compare = async () => {
      this.#rechecks.delete(folder);
      const entries = await this.files.listDirectory(folder).catch(() => undefined);
      if (!entries || !this.#watching.has(folder)) return;
      const found = new Set(entries.map(({ name }) => name));
      const changes = [...new Set([...shown, ...found])]
        .filter((name) => shown.has(name) !== found.has(name))
        .map(
          (name): FileChange => ({
            type: found.has(name) ? "created" : "deleted",
            path: posix.join(folder, name),
          }),
        );
      if (changes.length > 0) this.events.changed(changes);
    };
    this.#rechecks.set(folder, setTimeout(compare, 2 * this.intervalMs).unref());
  }

  async #watch(path: string): Promise<void> {
    const controller = new AbortController();
    this.#watching.set(path, controller);
    try {
      const options = { signal: controller.signal, intervalMs: this.intervalMs };
      await this.files.watch(path, this.events.changed, options);
      this.events.began(path);
    } catch {
      // Reading the path reports the cause. Watching it is tried again with the next set.
      if (this.#watching.get(path) === controller) this.#watching.delete(path);
    }
  }
}

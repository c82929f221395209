import type { FileChange, SessionView } from "@champ/remote-fs";

interface Events {
  changed(changes: FileChange[]): void;
  /** Changes are reported from now on. One made just before may have been missed. */
  began(path: string): void;
}

/** Keeps one host's watchers in step with a changing set of paths. They share each poll. */
export class Poller {
  readonly #watching = new Map<string, AbortController>();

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

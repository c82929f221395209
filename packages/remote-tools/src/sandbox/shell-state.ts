import { posix } from "node:path";
import { UNKNOWN } from "./refusal";
import { known, type Value } from "./values";

const MAX_FOLDERS = 16;

/** What earlier parts of a command line have set up for later ones. */
export class ShellState {
  constructor(
    /** More than one after a `cd` that may not have run. */
    public folders: readonly string[],
    readonly variables: Map<string, Value>,
  ) {}

  get folder(): string {
    return (this.folders.length === 1 && this.folders[0]) || UNKNOWN;
  }

  get(name: string): Value | undefined {
    return name === "PWD" ? known(this.folder) : this.variables.get(name);
  }

  enter(target: string): void {
    this.variables.set("OLDPWD", known(this.folder));
    const resolve = (folder: string) =>
      target.includes(UNKNOWN) || (folder === UNKNOWN && !target.startsWith("/"))
        ? UNKNOWN
        : posix.resolve("/", folder, target);
    this.folders = [...new Set(this.folders.map(resolve))];
  }

  copy(): ShellState {
    return new ShellState(this.folders, new Map(this.variables));
  }

  /** Takes in the state after a branch that may or may not have run. */
  merge(branch: ShellState): void {
    const folders = [...new Set([...this.folders, ...branch.folders])];
    this.folders = folders.length > MAX_FOLDERS ? [UNKNOWN] : folders;
    for (const [name, value] of branch.variables) {
      const own = this.variables.get(name);
      if (own?.text === value.text && own.unseen === value.unseen) continue;
      this.variables.set(name, { text: UNKNOWN, unseen: value.unseen || own?.unseen === true });
    }
  }
}

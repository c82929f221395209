import { posix } from "node:path";
import { UNKNOWN } from "./refusal";
import { joined, known, type Value } from "./values";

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

  /** `$1` and on. */
  get arguments(): Value[] {
    const count = Number(this.variables.get("#")?.text ?? Number.NaN);
    if (!(count <= this.variables.size))
      return [{ unseen: false, ...this.get("@"), text: UNKNOWN }];
    return Array.from({ length: count }, (_, index) => this.get(`${index + 1}`) ?? known(UNKNOWN));
  }

  set arguments(values: readonly Value[]) {
    for (const index of this.arguments.keys()) this.variables.set(`${index + 1}`, known(""));
    for (const [index, value] of values.entries()) this.variables.set(`${index + 1}`, value);
    const isOpen = values.length === 1 && values[0]?.text === UNKNOWN;
    this.variables.set("#", known(isOpen ? UNKNOWN : `${values.length}`));
    for (const name of ["@", "*"]) this.variables.set(name, joined(values, " "));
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

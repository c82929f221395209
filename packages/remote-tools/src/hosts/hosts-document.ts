// The package's main entry is a UMD file that breaks when bundled.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { ToolError } from "../calls/results";
import { type HostEntry, type HostProblem, parseHostEntries } from "./host-entry";

const KEY = "remoteHosts";
const isBlank = (text: string) => createScanner(text, true).scan() === createScanner("").scan();

/** Fields that stand twice in one object, where JSON would silently take the last. */
function repeatedFields(node: Node): Node[] {
  const children = node.children ?? [];
  const keys = node.type === "object" ? children.flatMap((child) => child.children?.[0] ?? []) : [];
  const seen = new Set<unknown>();
  const repeats = keys.filter((key) => seen.size === seen.add(key.value).size);
  return [...repeats, ...children.flatMap(repeatedFields)];
}

/** The text of a hosts file. Changes are splices, so that comments and layout stay as they are. */
export class HostsDocument {
  readonly entries: HostEntry[];
  readonly problems: HostProblem[];
  /** The `remoteHosts` array as it is written, bad entries too. */
  readonly raw: unknown[];
  readonly #text: string;
  readonly #root: Node;
  readonly #list: Node | undefined;
  readonly #eol: string;

  constructor(
    readonly file: string,
    text: string,
  ) {
    this.#eol = text.includes("\r\n") ? "\r\n" : "\n";
    const gap = text === "" || text.endsWith("\n") ? "" : this.#eol;
    this.#text = isBlank(text) ? `${text}${gap}{}${this.#eol}` : text;
    try {
      this.#root = this.#parse();
    } catch (error) {
      throw error instanceof RangeError ? this.#broken(0, "is nested too deeply") : error;
    }
    this.#list = findNodeAtLocation(this.#root, [KEY]);
    if (this.#list && this.#list.type !== "array") {
      throw this.#broken(this.#list.offset, `${KEY} must be an array`);
    }
    this.raw = this.#list ? getNodeValue(this.#list) : [];
    const { entries, problems } = parseHostEntries(this.raw);
    this.entries = entries;
    this.problems = problems.map((problem) => ({
      ...problem,
      message: `${this.#place(this.#nearest(problem.path).offset)}: ${problem.message}`,
    }));
  }

  /** The text with more entries at the end. */
  adding(entries: readonly object[]): string {
    if (!this.#list)
      return this.#appended(this.#root, (unit) => `"${KEY}": ${json(entries, unit)}`);
    return this.#appended(this.#list, (unit) =>
      entries.map((entry) => json(entry, unit)).join(",\n"),
    );
  }

  /** The text without the entry of this name, or `undefined` if there is none. */
  removing(name: string): string | undefined {
    const items = this.#list?.children ?? [];
    const index = items.findIndex((item) => findNodeAtLocation(item, ["name"])?.value === name);
    const item = items[index];
    if (!item) return undefined;
    const after = this.#commaAfter(item);
    const comma = after ?? this.#commaAfter(items[index - 1]);
    let text = this.#text;
    const end = item.offset + item.length;
    if (after !== undefined) text = splice(text, after, 1, "");
    // An entry that has its lines to itself takes them along.
    const lineStart = text.lastIndexOf("\n", item.offset) + 1;
    const lineEnd = /^[ \t]*\r?\n/.exec(text.slice(end))?.[0];
    text =
      lineEnd && text.slice(lineStart, item.offset).trim() === ""
        ? splice(text, lineStart, end + lineEnd.length - lineStart, "")
        : splice(text, item.offset, item.length, "");
    return after === undefined && comma !== undefined ? splice(text, comma, 1, "") : text;
  }

  #parse(): Node {
    const errors: ParseError[] = [];
    const root = parseTree(this.#text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error) {
      const words = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
      throw this.#broken(error.offset, `not valid JSON: ${words.toLowerCase()}`);
    }
    if (root?.type !== "object") throw this.#broken(0, `must be { "${KEY}": [...] }`);
    const [repeat] = repeatedFields(root);
    if (repeat) throw this.#broken(repeat.offset, `${JSON.stringify(repeat.value)} is given twice`);
    const keys = (root.children ?? []).flatMap((property) => property.children?.[0] ?? []);
    const stray = keys.find((key) => key.value !== KEY && key.value !== "$schema");
    // Beside the list it may be a later release's; in place of it, it is a misspelling.
    if (stray && !keys.some((key) => key.value === KEY)) {
      throw this.#broken(stray.offset, `found ${JSON.stringify(stray.value)}, expected "${KEY}"`);
    }
    return root;
  }

  #appended(container: Node, render: (indentUnit: string) => string): string {
    const unit = /^[ \t]+(?=["{])/m.exec(this.#text)?.[0] ?? "  ";
    const lineStart = this.#text.lastIndexOf("\n", container.offset) + 1;
    const outer = /^[ \t]*/.exec(this.#text.slice(lineStart))?.[0] ?? "";
    const close = container.offset + container.length - 1;
    const at = this.#text.slice(0, close).trimEnd().length;
    const body = `\n${render(unit)}`.replaceAll("\n", this.#eol + outer + unit);
    const text = splice(this.#text, at, close - at, body + this.#eol + outer);
    const last = container.children?.at(-1);
    const needsComma = last && this.#commaAfter(last) === undefined;
    return needsComma ? splice(text, last.offset + last.length, 0, ",") : text;
  }

  #commaAfter(node: Node | undefined): number | undefined {
    if (!node) return undefined;
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return this.#text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  #nearest(path: HostProblem["path"]): Node {
    return findNodeAtLocation(this.#root, [KEY, ...path]) ?? this.#nearest(path.slice(0, -1));
  }

  #place(offset: number): string {
    return `${this.file}:${this.#text.slice(0, offset).split(/\r\n?|\n/).length}`;
  }

  #broken(offset: number, reason: string): ToolError {
    return new ToolError("BAD_HOSTS_FILE", `${this.#place(offset)}: ${reason}`);
  }
}

const json = (value: unknown, unit: string) => JSON.stringify(value, null, unit);

const splice = (text: string, at: number, length: number, insert: string) =>
  text.slice(0, at) + insert + text.slice(at + length);

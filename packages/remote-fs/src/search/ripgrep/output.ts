import type { Key } from "../../contract/backend";
import type { Scanned, ScanQuery } from "../../contract/search";
import { FileMatches } from "../file-matches";
import { Horizon } from "../horizon";
import { LineSieve } from "../line-sieve";
import type { LineMatcher } from "../pattern/line-matcher";
import { type Raw, withoutMark } from "../raw";
import type { ToolPaths } from "../tool-output";

const BINARY = /: binary file matches \(found "\\0" byte around offset \d+\)$/;

interface Current {
  path: Raw;
  key: Key;
  /** Absent for a file that is not wanted. */
  lines: FileMatches | LineSieve | undefined;
  binary: boolean;
}

/**
 * Reads the records that `matchFlags` asks for. A host may leave out a path that repeats, and send
 * `PATH//=COUNT` in place of matches.
 */
export class RipgrepOutput {
  private readonly horizon: Horizon;
  private current: Current | undefined;
  /** The first lines of a path that has newlines in it. */
  private held: Raw = "";

  constructor(
    private readonly query: ScanQuery,
    private readonly paths: ToolPaths,
    /** Has the last word on each line, where ripgrep only narrows. */
    private readonly matcher: LineMatcher | undefined,
    private readonly onFile: (found: Scanned) => void,
  ) {
    this.horizon = new Horizon(query);
  }

  record(record: Raw): void {
    const at = record.indexOf("//");
    if (at < 0) {
      const note = BINARY.exec(record);
      if (note) this.enter(record.slice(0, note.index)).binary = true;
      else if (this.held || record) this.held = this.paths.bounded(`${this.held}${record}\n`);
      return;
    }
    const same = at === 0 && !this.held ? this.current : undefined;
    const { lines } = same ?? this.enter(record.slice(0, at));
    if (!lines) return;
    const kind = record[at + 2];
    if (lines instanceof FileMatches && (kind === "=" || lines.isFull)) {
      lines.pass(kind === "=" ? this.number(record, at + 3, record.length) : Number(kind !== "-"));
      return;
    }
    const context = Number(kind === "-");
    const end = record.indexOf("//", at + 2);
    const lineNumber = this.number(record, at + 2 + context, end);
    const line = record.slice(end + 2 + context);
    lines.add(lineNumber, !context, lineNumber === 1 ? withoutMark(line) : line);
  }

  end(): void {
    if (this.held) throw this.paths.broken("ends in the middle of a path");
    this.finish();
  }

  private number(record: Raw, start: number, end: number): number {
    const value = end > start ? Number(record.slice(start, end)) : 0;
    if (!Number.isSafeInteger(value) || value < 1) throw this.paths.broken("has a bad number");
    return value;
  }

  private enter(lastLine: Raw): Current {
    const path = this.held + lastLine;
    this.held = "";
    if (this.current?.path === path) return this.current;
    this.finish();
    const key = this.paths.keyOf(path);
    const query = this.horizon.queryFor(key);
    const lines = this.matcher
      ? new LineSieve(key, query, this.matcher)
      : new FileMatches(key, query);
    this.current = { path, key, lines: this.query.wants(key) ? lines : undefined, binary: false };
    return this.current;
  }

  private finish(): void {
    const { current } = this;
    this.current = undefined;
    if (!current?.lines) return;
    const found = current.binary
      ? { key: current.key, skipped: "binary" as const }
      : current.lines.result();
    if (!found) return;
    this.horizon.note(found);
    this.onFile(found);
  }
}

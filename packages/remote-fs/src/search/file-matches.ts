import { isUtf8 } from "node:buffer";
import type { Key } from "../contract/backend";
import { FileSystemError } from "../contract/errors";
import type { ScannedFile, ScannedLine, ScanQuery } from "../contract/search";
import { isAscii, type Raw } from "./raw";

export const MAX_HELD_BYTES = 512 * 1024 * 1024;

/** Roughly what a line takes in memory. */
export function heldBytes(line: string): number {
  return line.length + 64;
}

export function tooManyMatches(): FileSystemError {
  return new FileSystemError(
    "EFBIG",
    "The matches come to over 512 MiB. Narrow the search, or ask for a page at a time.",
  );
}

/** Counts one file's matches, and holds those of its lines that a page could show. */
export class FileMatches {
  private matchCount = 0;
  private matchesBefore = 0;
  private lastKeptMatch = -Infinity;
  private held = 0;
  private readonly lines: ScannedLine[] = [];

  constructor(
    readonly key: Key,
    private readonly query: ScanQuery,
  ) {}

  /** Takes lines in order, each once, without the LF. */
  add(lineNumber: number, isMatch: boolean, raw: Raw): void {
    const { keep, skip, beforeContext, afterContext, maxLineBytes } = this.query;
    const earlier = this.matchCount;
    if (isMatch) this.matchCount += 1;
    if (earlier < skip - beforeContext) {
      this.matchesBefore = this.matchCount;
      return;
    }
    if (earlier >= keep && lineNumber > this.lastKeptMatch + afterContext) return;
    if (isMatch && earlier < keep) this.lastKeptMatch = lineNumber;

    const line = display(raw, maxLineBytes);
    this.lines.push({ lineNumber, line, isMatch });
    this.held += heldBytes(line);
    if (this.held > MAX_HELD_BYTES) throw tooManyMatches();
  }

  /** No later line can be shown. */
  get isFull(): boolean {
    const { keep, afterContext } = this.query;
    return this.matchCount >= (keep > 0 ? keep + afterContext : 0);
  }

  /** Counts matches whose lines were not sent. */
  pass(count: number): void {
    this.matchCount += count;
    if (this.lines.length === 0) this.matchesBefore = this.matchCount;
  }

  /** Nothing if the file has no match. */
  result(): ScannedFile | undefined {
    const { key, matchCount, matchesBefore, lines } = this;
    return matchCount > 0 ? { key, matchCount, matchesBefore, lines } : undefined;
  }
}

/** A line that is not UTF-8 is shown as Latin-1. A long one is cut just past the limit, between characters. */
function display(raw: Raw, maxBytes: number): string {
  const length = raw.endsWith("\r") ? raw.length - 1 : raw.length;
  let cut = Math.min(length, maxBytes);
  while (cut < Math.min(length, maxBytes + 3) && (raw.charCodeAt(cut) & 0xc0) === 0x80) cut += 1;
  // Both ways make a copy, where a bare slice would keep its whole chunk in memory.
  const shown = raw.slice(0, cut);
  if (isAscii(shown)) return ` ${shown}`.slice(1);
  const bytes = Buffer.from(shown, "latin1");
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
}

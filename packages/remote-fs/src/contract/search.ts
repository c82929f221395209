import type { Context, Key } from "./backend";
import type { Skipped } from "./records";

export interface WalkQuery {
  /** A folder, or a single file. A missing one is `ENOENT`. */
  key: Key;
  /** Also look at what git ignores. `.git` itself is never looked into. */
  includeIgnored: boolean;
}

export interface ScanQuery extends WalkQuery {
  /** In Rust's regex syntax, and known to be valid. */
  pattern: string;
  ignoreCase: boolean;
  beforeContext: number;
  afterContext: number;
  /** Files that fail it will be dropped by the caller, so there is no need to read them. */
  wants(key: Key): boolean;
}

export interface ScannedLine {
  lineNumber: number;
  line: string;
  isMatch: boolean;
}

/** One file, with its matches and their context in line order, or why it was not searched. */
export type Scanned = { key: Key; lines: ScannedLine[] } | { key: Key; skipped: Skipped["reason"] };

export interface Walked {
  key: Key;
  skipped?: "unreadable";
}

/** Both yield batches, in any order, and follow no link below the starting point. */
export interface SearchBackend {
  /** The regular files. */
  walk(context: Context, query: WalkQuery): AsyncIterable<Walked[]>;
  scan(context: Context, query: ScanQuery): AsyncIterable<Scanned[]>;
}

import type { Context, Key } from "./context";
import type { Skipped } from "./records";

export interface WalkQuery {
  /** A folder, or a single file. A missing one is `ENOENT`. */
  key: Key;
  /** Also look at what git ignores. No `.git` below the start is ever looked into. */
  includeIgnored: boolean;
  /** A hint: no file is wanted unless its name ends in one of these. Each is `[\w.-]+`. */
  endings?: readonly string[] | undefined;
}

/** What makes a line a match. */
export interface LinePattern {
  /** In Rust's regex syntax, and known to be valid. */
  pattern: string;
  ignoreCase: boolean;
  /** A match must have no word character on either side. */
  wholeWord: boolean;
  /** The lines that do not match are the matches. */
  invert: boolean;
}

export interface ScanQuery extends WalkQuery, LinePattern {
  beforeContext: number;
  afterContext: number;
  /**
   * Whether a file counts at all. A decorator that hides or moves files must say so here, and not
   * only in what it yields, because `keep` is measured over the files that pass.
   */
  wants(key: Key): boolean;
  /** Only this many matches can be shown, the first by path and line. The rest need only be counted. */
  keep: number;
  /** This many matches at the top of each file will not be shown either. */
  skip: number;
  /** A line may be cut anywhere past this many bytes. */
  maxLineBytes: number;
}

export interface ScannedLine {
  lineNumber: number;
  line: string;
  isMatch: boolean;
}

export interface ScannedFile {
  key: Key;
  /** Of the whole file, and at least 1. */
  matchCount: number;
  /** Matches and their context, in order. They may leave out what `keep` and `skip` allow. */
  lines: ScannedLine[];
  /** How many matches come before the first of `lines`. */
  matchesBefore: number;
}

/** A file with matches, or something that was not searched. */
export type Scanned = ScannedFile | { key: Key; skipped: Skipped["reason"] };

export interface Walked {
  key: Key;
  skipped?: "unreadable";
}

/** Both yield batches, in any order, name each key once, and follow no link below the start. */
export interface SearchBackend {
  /** The regular files. */
  walk(context: Context, query: WalkQuery): AsyncIterable<Walked[]>;
  scan(context: Context, query: ScanQuery): AsyncIterable<Scanned[]>;
}

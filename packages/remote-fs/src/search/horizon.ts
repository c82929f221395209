import type { Key } from "../contract/backend";
import type { Scanned, ScanQuery } from "../contract/search";
import { inPathOrder, rankOf } from "./order";

interface Counted {
  key: Key;
  matchCount: number;
}

/** The leading files, by path, that between them hold the first `keep` matches. */
export function leading<T extends Counted>(files: T[], keep: number): T[] {
  let matches = 0;
  return inPathOrder(files).filter((file) => {
    matches += file.matchCount;
    return matches - file.matchCount < keep;
  });
}

/** Learns, as files arrive in any order, past which path no line can reach the page. */
export class Horizon {
  private files: Counted[] = [];
  private matches = 0;
  private last: Counted | undefined;
  private readonly countOnly: ScanQuery;

  constructor(private readonly query: ScanQuery) {
    this.countOnly = { ...query, keep: 0 };
  }

  /** The query, with nothing to keep if this file need only be counted. */
  queryFor(key: Key): ScanQuery {
    return this.isPast(key) ? this.countOnly : this.query;
  }

  /** Takes a file that the query wants. */
  note(found: Scanned): void {
    if ("skipped" in found) return;
    const { key, matchCount } = found;
    const { keep } = this.query;
    if (keep === 0 || keep === Infinity || this.isPast(key)) return;
    this.files.push({ key, matchCount });
    this.matches += matchCount;
    if (this.matches < keep) return;
    this.files = leading(this.files, keep);
    this.last = this.files.at(-1);
    // Sorting again only after half as many more keeps the cost in proportion.
    this.matches = keep / 2;
  }

  private isPast(key: Key): boolean {
    return this.last !== undefined && rankOf(key) > rankOf(this.last.key);
  }
}

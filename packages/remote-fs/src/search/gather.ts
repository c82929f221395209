import type { Context, Key } from "../contract/backend";
import { failure } from "../contract/keys";
import type { Skipped } from "../contract/records";
import type { ScannedFile, ScanQuery, SearchBackend } from "../contract/search";
import { heldBytes, MAX_HELD_BYTES, tooManyMatches } from "./file-matches";
import { MAX_FILES, tooManyFiles } from "./glob";
import { inPathOrder } from "./order";

const FIRST_TRIM_BYTES = 4 * 1024 * 1024;

export interface Gathered {
  files: ScannedFile[];
  skipped: { key: Key; skipped: Skipped["reason"] }[];
}

/** Runs a scan and orders what it finds, letting go of lines as soon as no page can show them. */
export async function gather(
  backend: SearchBackend,
  context: Context,
  query: ScanQuery,
): Promise<Gathered> {
  const files: Gathered["files"] = [];
  const skipped: Gathered["skipped"] = [];
  let held = 0;
  let trimAt = FIRST_TRIM_BYTES;
  for await (const batch of backend.scan(context, query)) {
    for (const found of batch) {
      if ("skipped" in found) {
        // What is unreadable may be a folder, of which a filter on files says nothing.
        if (found.skipped === "unreadable" || query.wants(found.key)) skipped.push(found);
      } else if (query.wants(found.key)) {
        files.push(found);
        held += weigh(found);
      }
    }
    if (files.length + skipped.length > MAX_FILES) throw tooManyFiles(query.key);
    if (held > trimAt) {
      held = trim(files, query.keep);
      if (held > MAX_HELD_BYTES) throw tooManyMatches();
      trimAt = Math.min(2 * held + FIRST_TRIM_BYTES, MAX_HELD_BYTES * 1.25);
    }
  }
  if (skipped.some((entry) => entry.key === query.key && entry.skipped === "unreadable")) {
    const reason = "It cannot be read. Check its permissions.";
    throw failure("EACCES", query.key, reason);
  }
  return { files: inPathOrder(files), skipped: inPathOrder(skipped) };
}

function weigh(file: ScannedFile): number {
  return file.lines.reduce((sum, { line }) => sum + heldBytes(line), 0);
}

function trim(files: ScannedFile[], keep: number): number {
  let matches = 0;
  let held = 0;
  for (const file of inPathOrder(files)) {
    if (matches >= keep) file.lines = [];
    matches += file.matchCount;
    held += weigh(file);
  }
  return held;
}

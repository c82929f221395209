import { isAscii, isUtf8 } from "node:buffer";
import type { Backend, Context, Excerpt, Excerpts, Key, Patch, Saved } from "../contract/backend";
import { hasCode } from "../contract/errors";
import { failure } from "../contract/keys";
import { LIMITS } from "../contract/limits";
import type { TextEdit } from "../contract/records";
import { commonEnds } from "../text/bytes";
import { DIFF_CONTEXT } from "../text/diff";
import type { Applied } from "./apply";
import { longestLine } from "./near-matches";

/** A larger file is edited where it is, if the backend can. */
const SMALL_BYTES = 64 * 1024;
const EXCERPT_BYTES = 128 * 1024;
const MOST_PATCHES = 64;
const NEEDLE_CHARACTERS = 200;

/** As much of a file as some edits need, and the way to save it if it has not changed since. */
export interface Source {
  head: Uint8Array;
  excerpts: Excerpt[];
  /** The file's bytes, if they are all here. */
  whole?: Uint8Array;
  save(applied: Applied): Promise<Saved | null>;
}

export function wholeSource(
  backend: Backend,
  context: Context,
  key: Key,
  bytes: Uint8Array,
): Source {
  return {
    head: bytes.subarray(0, LIMITS.headBytes),
    excerpts: [{ offset: 0, lineNumber: 1, bytes }],
    whole: bytes,
    save: ({ parts }) =>
      backend.write(context, key, parts[0]?.after ?? bytes, { expected: { bytes } }),
  };
}

export async function readWhole(
  backend: Backend,
  context: Context,
  key: Key,
  maxBytes: number = LIMITS.fileBytes,
): Promise<Source> {
  const stored = await backend.read(context, key, maxBytes);
  if (!stored) throw failure("ENOENT", key);
  return wholeSource(backend, context, key, stored.bytes);
}

/** Asks for a small file and for a large one's excerpts at once, so that either takes one round trip. */
export async function readForEdits(
  backend: Backend,
  context: Context,
  key: Key,
  edits: readonly TextEdit[],
): Promise<Source> {
  const { excerpts, splice } = backend;
  const needles = edits.map(needleOf);
  if (!excerpts || !splice || needles.some((needle) => needle.length === 0)) {
    return readWhole(backend, context, key);
  }
  // Enough that a match lies inside one excerpt, even if it runs into an earlier edit's text.
  const contextLines = edits.reduce(
    (sum, { oldText }) => sum + oldText.split("\n").length,
    DIFF_CONTEXT,
  );
  const small = readWhole(backend, context, key, SMALL_BYTES);
  const query = { needles, contextLines, minBytes: SMALL_BYTES, maxBytes: EXCERPT_BYTES };
  const searched = excerpts(context, key, query);
  // Its failure matters only if the file turns out to be large.
  searched.catch(() => {});
  try {
    return await small;
  } catch (error) {
    if (!hasCode(error, "EFBIG")) throw error;
  }
  const found = await searched;
  if (!found || !suffices(found, edits)) return readWhole(backend, context, key);
  return {
    ...found,
    save: ({ parts }) => splice(context, key, found.fingerprint, parts.flatMap(toPatch)),
  };
}

/** Text that every match of the edit holds, within one line. */
function needleOf({ oldText }: TextEdit): Buffer {
  const line = longestLine(oldText.split(/[\r\n\0]/));
  return Buffer.from(
    [...line.slice(0, 2 * NEEDLE_CHARACTERS)].slice(0, NEEDLE_CHARACTERS).join(""),
  );
}

/** Text beyond ASCII needs the file's encoding, which only excerpts beyond ASCII can show. */
function suffices({ excerpts }: Excerpts, edits: readonly TextEdit[]): boolean {
  if (excerpts.length > MOST_PATCHES) return false;
  if (edits.every(({ oldText, newText }) => isAscii(Buffer.from(oldText + newText)))) return true;
  const seen = Buffer.concat(excerpts.map(({ bytes }) => bytes));
  return isUtf8(seen) && !isAscii(seen);
}

function toPatch({ offset, before, after }: Applied["parts"][number]): Patch[] {
  if (before.equals(after)) return [];
  const { prefix, suffix } = commonEnds(before, after);
  const bytes = after.subarray(prefix, after.length - suffix);
  return [{ offset: offset + prefix, length: before.length - prefix - suffix, bytes }];
}

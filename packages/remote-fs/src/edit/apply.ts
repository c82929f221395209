import { isUtf8 } from "node:buffer";
import type { Excerpt, Key } from "../contract/backend";
import { failure } from "../contract/keys";
import { LIMITS } from "../contract/limits";
import type { TextEdit } from "../contract/records";
import { asBuffer, CR, countNewlines, LF } from "../text/bytes";
import type { Revision } from "../text/diff";
import { replacer } from "./line-endings";
import { findMatches, type Match } from "./matching";
import { describeNearMatches } from "./near-matches";

const LISTED_MATCHES = 10;

export interface Applied {
  /** One for each excerpt. */
  parts: (Revision & { offset: number })[];
  replacements: number;
}

interface Found {
  part: Revision;
  matches: Match[];
}

/**
 * Applies edits to a whole file, which is one excerpt, or to the excerpts that hold every match.
 * It works on bytes, so those outside a match stay as they are whatever the encoding.
 */
export function applyEdits(
  key: Key,
  excerpts: readonly Excerpt[],
  edits: readonly TextEdit[],
): Applied {
  const parts = excerpts.map(({ bytes, ...place }) => {
    const before = asBuffer(bytes);
    return { ...place, before, after: before };
  });
  const encodings: BufferEncoding[] = parts.every(({ before }) => isUtf8(before))
    ? ["utf-8"]
    : likelyEncodings(parts);
  let replacements = 0;
  for (const [index, edit] of edits.entries()) {
    const name = edits.length > 1 ? `The old text of edit ${index + 1}` : "The old text";
    const { encoding, oldText, found } = locate(parts, edit, encodings);
    const count = found.reduce((sum, { matches }) => sum + matches.length, 0);
    if (count === 0) throw noMatch(key, name, parts, edit);
    if (count > 1 && !edit.replaceAll) throw ambiguous(key, name, found);
    if (count > LIMITS.replacements) {
      throw failure("EFBIG", key, `${name} occurs over ${LIMITS.replacements} times.`);
    }
    if (!fits(edit.newText, encoding)) {
      const reason =
        "The file is not UTF-8, and the new text has a character that Latin-1 lacks. Leave it out, or convert the file first.";
      throw failure("EINVAL", key, reason);
    }
    const newText = Buffer.from(edit.newText, encoding);
    for (const { part, matches } of found) {
      part.after = replaced(key, part.after, matches, replacer(part.after, oldText, newText));
    }
    replacements += count;
  }
  return { parts, replacements };
}

/** UTF-8 with a stray byte is still UTF-8: real Latin-1 hardly ever forms a valid sequence. */
function likelyEncodings(parts: readonly Revision[]): BufferEncoding[] {
  const hasSequence = parts.some(({ before }) => /[\u0080-\ufffc]/.test(before.toString()));
  return hasSequence ? ["utf-8", "latin1"] : ["latin1"];
}

const fits = (text: string, encoding: BufferEncoding) =>
  encoding === "utf-8" || !/[\u0100-\uffff]/.test(text);

/** The first spelling of `oldText` that is in the file, and where. */
function locate(
  parts: readonly Revision[],
  { oldText, replaceAll }: TextEdit,
  encodings: BufferEncoding[],
) {
  // Text with a CR is matched literally, so its bare LFs get their chance at CRLF here.
  const spellings = new Set([oldText]);
  if (oldText.includes("\r")) spellings.add(oldText.replace(/\r?\n/g, "\r\n"));
  const most = 1 + (replaceAll ? LIMITS.replacements : LISTED_MATCHES);

  for (const encoding of encodings.filter((encoding) => fits(oldText, encoding))) {
    for (const spelling of spellings) {
      const pattern = Buffer.from(spelling, encoding);
      const found = parts
        .map((part) => ({ part, matches: findMatches(part.after, pattern, most, !replaceAll) }))
        .filter(({ matches }) => matches.length > 0);
      if (found.length > 0) return { encoding, oldText: pattern, found };
    }
  }
  return { encoding: "utf-8" as const, oldText: Buffer.from(oldText), found: [] };
}

function replaced(key: Key, text: Buffer, matches: Match[], replace: (match: Match) => Buffer) {
  const pieces: Buffer[] = [];
  let size = text.length;
  let at = 0;
  for (const match of matches) {
    const replacement = replace(match);
    size += replacement.length - (match.end - match.start);
    if (size > LIMITS.fileBytes) {
      throw failure("EFBIG", key, `The edited file would be over ${LIMITS.fileBytes} bytes.`);
    }
    pieces.push(text.subarray(at, match.start), replacement);
    at = match.end;
  }
  pieces.push(text.subarray(at));
  return Buffer.concat(pieces);
}

function noMatch(key: Key, name: string, parts: readonly Revision[], { oldText }: TextEdit) {
  const near = describeNearMatches(parts, oldText);
  const endsInCr = parts.some(({ after }) => after.includes(CR) && !after.includes(LF));
  const advice = endsInCr
    ? "Its lines end in CR alone, so write \\r between them."
    : near.length > 0
      ? `Nearest: ${near.join("; ")}. Copy the text exactly, white space included.`
      : "Read the file again and copy the text exactly.";
  return failure(
    "EDIT_NO_MATCH",
    key,
    `${name} is not in the file, so nothing was changed. ${advice}`,
  );
}

function ambiguous(key: Key, name: string, found: Found[]) {
  const places = found.flatMap(({ part, matches }) =>
    matches.map(({ start }) => ({ part, start })),
  );
  const lines = places
    .slice(0, LISTED_MATCHES)
    .map(({ part, start }) => part.lineNumber + countNewlines(part.after.subarray(0, start)));
  const times = places.length > LISTED_MATCHES ? `over ${LISTED_MATCHES}` : places.length;
  const reason = `${name} occurs ${times} times (lines ${lines.join(", ")}), so nothing was changed. Add the lines around it, or replace all.`;
  return failure("EDIT_AMBIGUOUS", key, reason);
}

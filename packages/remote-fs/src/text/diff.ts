import { asBuffer, commonEnds, countNewlines, LF } from "./bytes";
import { readable } from "./encoding";
import { type LineChange, lineChanges } from "./line-changes";

export const DIFF_CONTEXT = 3;

/** Whole lines of a file, before and after a change. */
export interface Revision {
  /** Of its first line, in the old file. */
  lineNumber: number;
  before: Buffer;
  after: Buffer;
}

/**
 * A unified diff, or `""` if nothing differs. `before` is `null` for a new file. Bytes that are not
 * UTF-8 show as Latin-1. Time grows in step with the input, however much of it differs.
 */
export function unifiedDiff(
  path: string,
  before: string | Uint8Array | null,
  after: string | Uint8Array,
): string {
  const bytes = (text: string | Uint8Array) =>
    typeof text === "string" ? Buffer.from(text) : asBuffer(text);
  const revision = { lineNumber: 1, before: bytes(before ?? ""), after: bytes(after) };
  return diffRevisions(path, [revision], before === null ? "/dev/null" : path);
}

/** One diff for several parts of a file, given in order. */
export function diffRevisions(
  path: string,
  revisions: readonly Revision[],
  oldPath = path,
): string {
  let hunks = "";
  let shift = 0;
  for (const revision of revisions) {
    if (revision.before.equals(revision.after)) continue;
    const narrow = narrowed(revision);
    const before = splitLines(narrow.before);
    const after = splitLines(narrow.after);
    for (const group of nearOneAnother(lineChanges(before, after))) {
      hunks += hunk(group, before, after, narrow.lineNumber, narrow.lineNumber + shift);
    }
    shift += after.length - before.length;
  }
  return hunks && `--- ${headerName(oldPath)}\n+++ ${headerName(path)}\n${hunks}`;
}

/** A name with a line break in it must not pass for a line of the diff. */
const headerName = (path: string) => (/[\p{Cc}"]/u.test(path) ? JSON.stringify(path) : path);

/** Drops the lines that are far from any change, before anything is split or compared. */
function narrowed({ lineNumber, before, after }: Revision): Revision {
  const { prefix, suffix } = commonEnds(before, after);
  let start = prefix + 1;
  let end = before.length - suffix;
  for (let line = 0; line <= DIFF_CONTEXT; line++) {
    start = start > 1 ? before.lastIndexOf(LF, start - 2) + 1 : 0;
    end = before.indexOf(LF, end) + 1 || before.length;
  }
  return {
    lineNumber: lineNumber + countNewlines(before.subarray(0, start)),
    before: before.subarray(start, end),
    after: after.subarray(start, after.length - (before.length - end)),
  };
}

/** Lines with their endings, a character to a byte, so that comparing them compares bytes. */
const splitLines = (bytes: Buffer): string[] =>
  bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

function nearOneAnother(changes: LineChange[]): LineChange[][] {
  const groups: LineChange[][] = [];
  let end = -Infinity;
  for (const change of changes) {
    if (change.oldStart - end > 2 * DIFF_CONTEXT) groups.push([]);
    groups.at(-1)?.push(change);
    end = change.oldEnd;
  }
  return groups;
}

function hunk(
  changes: LineChange[],
  before: string[],
  after: string[],
  oldLine: number,
  newLine: number,
): string {
  const first = changes[0] as LineChange;
  const last = changes.at(-1) as LineChange;
  const lead = Math.min(DIFF_CONTEXT, first.oldStart);
  const trail = Math.min(DIFF_CONTEXT, before.length - last.oldEnd);
  const span = (line: number, start: number, end: number) => {
    const count = lead + end - start + trail;
    return `${line + start - lead - (count === 0 ? 1 : 0)},${count}`;
  };

  let text = `@@ -${span(oldLine, first.oldStart, last.oldEnd)} +${span(newLine, first.newStart, last.newEnd)} @@\n`;
  let at = first.oldStart - lead;
  for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
    text += marked(" ", before.slice(at, oldStart));
    text += marked("-", before.slice(oldStart, oldEnd));
    text += marked("+", after.slice(newStart, newEnd));
    at = oldEnd;
  }
  return text + marked(" ", before.slice(at, at + trail));
}

function marked(mark: string, lines: string[]): string {
  if (lines.length === 0) return "";
  const text = readable(Buffer.from(mark + lines.join(mark), "latin1"));
  return text.endsWith("\n") ? text : `${text}\n\\ No newline at end of file\n`;
}

import { asBuffer, commonEnds, countNewlines, LF, linesBack, linesOn } from "./bytes";
import { readable } from "./encoding";
import { type LineChange, lineChanges } from "./line-changes";

export const DIFF_CONTEXT = 3;
const NO_NEWLINE = "\\ No newline at end of file\n";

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
    const { lineNumber, before, after } = narrowed(revision);
    let oldLine = lineNumber;
    let counted = 0;
    for (const group of nearOneAnother(before, lineChanges(before, after))) {
      const { start, body, oldCount, newCount } = hunk(group, before, after);
      oldLine += countNewlines(before.subarray(counted, start));
      counted = start;
      hunks += `@@ -${span(oldLine, oldCount)} +${span(oldLine + shift, newCount)} @@\n${body}`;
      shift += newCount - oldCount;
    }
  }
  return hunks && `--- ${headerName(oldPath)}\n+++ ${headerName(path)}\n${hunks}`;
}

/** A name with a line break in it must not pass for a line of the diff. */
const headerName = (path: string) => (/[\p{Cc}"]/u.test(path) ? JSON.stringify(path) : path);

/** Drops the lines that are far from any change, before anything is split or compared. */
function narrowed({ lineNumber, before, after }: Revision): Revision {
  const { prefix, suffix } = commonEnds(before, after);
  const start = linesBack(before, prefix, DIFF_CONTEXT);
  const end = linesOn(before, before.length - suffix, DIFF_CONTEXT + 1);
  return {
    lineNumber: lineNumber + countNewlines(before.subarray(0, start)),
    before: before.subarray(start, end),
    after: after.subarray(start, after.length - (before.length - end)),
  };
}

function nearOneAnother(before: Buffer, changes: LineChange[]): LineChange[][] {
  const groups: LineChange[][] = [];
  let reach = -1;
  for (const change of changes) {
    if (change.oldStart > reach) groups.push([]);
    groups.at(-1)?.push(change);
    reach = linesOn(before, change.oldEnd, 2 * DIFF_CONTEXT);
  }
  return groups;
}

function hunk(changes: LineChange[], before: Buffer, after: Buffer) {
  const start = linesBack(before, changes[0]?.oldStart ?? 0, DIFF_CONTEXT);
  const result = { start, body: "", oldCount: 0, newCount: 0 };
  const add = (mark: " " | "-" | "+", lines: Buffer) => {
    if (lines.length === 0) return;
    const ended = lines.at(-1) === LF;
    const texts = readable(ended ? lines.subarray(0, -1) : lines).split("\n");
    result.body += `${mark}${texts.join(`\n${mark}`)}\n${ended ? "" : NO_NEWLINE}`;
    if (mark !== "+") result.oldCount += texts.length;
    if (mark !== "-") result.newCount += texts.length;
  };
  let at = start;
  for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
    add(" ", before.subarray(at, oldStart));
    add("-", before.subarray(oldStart, oldEnd));
    add("+", after.subarray(newStart, newEnd));
    at = oldEnd;
  }
  add(" ", before.subarray(at, linesOn(before, at, DIFF_CONTEXT)));
  return result;
}

/** An empty span is named by the line before it. */
const span = (line: number, count: number) => `${count === 0 ? line - 1 : line},${count}`;

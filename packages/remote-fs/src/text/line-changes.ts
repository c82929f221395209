import { diffArrays } from "diff/lib/diff/array.js";
import { commonPrefix, lineEnd, lineStart } from "./bytes";

/** Old bytes `[oldStart, oldEnd)` give way to new bytes `[newStart, newEnd)`. Both are whole lines. */
export interface LineChange {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** The shortest diff costs up to the number of lines times the number that differ. */
const SHORTEST_DIFF_BYTES = 1024 * 1024;
const SHORTEST_DIFF_STEPS = 20_000_000;
const SHORTEST_DIFF_LINES = 1000;
/** Bounds the memory spent on looking for the end of one change. */
const REMEMBERED_LINES = 200_000;

/** The shortest list of changes where that is cheap to find, else a correct one in linear time. */
export function lineChanges(before: Buffer, after: Buffer): LineChange[] {
  const small = before.length + after.length <= SHORTEST_DIFF_BYTES;
  return (small && shortestChanges(before, after)) || greedyChanges(before, after);
}

/** A character to a byte, so that comparing lines compares bytes. */
const splitLines = (bytes: Buffer): string[] =>
  bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

function shortestChanges(before: Buffer, after: Buffer): LineChange[] | undefined {
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  const affordable = Math.ceil(SHORTEST_DIFF_STEPS / (oldLines.length + newLines.length));
  const maxEditLength = Math.min(SHORTEST_DIFF_LINES, affordable);
  const runs = diffArrays(oldLines, newLines, { maxEditLength });
  if (!runs) return undefined;

  const changes: LineChange[] = [];
  let oldEnd = 0;
  let newEnd = 0;
  let current: LineChange | undefined;
  for (const { added, removed, value } of runs) {
    if (!added && !removed) current = undefined;
    else if (!current) {
      current = { oldStart: oldEnd, oldEnd, newStart: newEnd, newEnd };
      changes.push(current);
    }
    const length = value.reduce((sum, line) => sum + line.length, 0);
    if (!added) oldEnd += length;
    if (!removed) newEnd += length;
    if (current) Object.assign(current, { oldEnd, newEnd });
  }
  return changes;
}

/** Skips equal stretches natively, and ends each change at the first line that both sides have. */
function greedyChanges(before: Buffer, after: Buffer): LineChange[] {
  const changes: LineChange[] = [];
  for (let oldEnd = 0, newEnd = 0; ; ) {
    const same = commonPrefix(before.subarray(oldEnd), after.subarray(newEnd));
    if (oldEnd + same === before.length && newEnd + same === after.length) return changes;
    const oldStart = lineStart(before, oldEnd + same);
    const newStart = newEnd + oldStart - oldEnd;
    [oldEnd, newEnd] = nearestSharedLine(before, after, oldStart, newStart);
    changes.push({ oldStart, oldEnd, newStart, newEnd });
  }
}

/** Looks down both sides in step, so it costs no more than the lines that it skips. */
function nearestSharedLine(
  before: Buffer,
  after: Buffer,
  oldStart: number,
  newStart: number,
): [number, number] {
  const oldSeen = new Map<string, number>();
  const newSeen = new Map<string, number>();
  for (let i = oldStart, j = newStart; i < before.length || j < after.length; ) {
    const oldLine = before.toString("latin1", i, lineEnd(before, i));
    const newLine = after.toString("latin1", j, lineEnd(after, j));
    if (!oldSeen.has(oldLine)) oldSeen.set(oldLine, i);
    if (!newSeen.has(newLine)) newSeen.set(newLine, j);
    const inOld = oldSeen.get(newLine);
    if (inOld !== undefined) return [inOld, j];
    const inNew = newSeen.get(oldLine);
    if (inNew !== undefined) return [i, inNew];
    i += oldLine.length;
    j += newLine.length;
    if (oldSeen.size + newSeen.size > REMEMBERED_LINES) {
      oldSeen.clear();
      newSeen.clear();
    }
  }
  return [before.length, after.length];
}

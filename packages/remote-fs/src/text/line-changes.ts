import { diffArrays } from "diff/lib/diff/array.js";

/** Old lines `[oldStart, oldEnd)` give way to new lines `[newStart, newEnd)`, counted from 0. */
export interface LineChange {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** The shortest diff costs up to the number of lines times the number that differ. */
const SHORTEST_DIFF_STEPS = 20_000_000;
const SHORTEST_DIFF_LINES = 1000;

/** The shortest list of changes where that is cheap to find, else a correct one in linear time. */
export function lineChanges(before: string[], after: string[]): LineChange[] {
  const affordable = Math.floor(SHORTEST_DIFF_STEPS / (before.length + after.length));
  const runs = diffArrays(before, after, {
    maxEditLength: Math.max(1, Math.min(SHORTEST_DIFF_LINES, affordable)),
  });
  if (!runs) return greedyChanges(before, after);

  const changes: LineChange[] = [];
  let oldEnd = 0;
  let newEnd = 0;
  let current: LineChange | undefined;
  for (const { added, removed, count } of runs) {
    if (!added && !removed) current = undefined;
    else if (!current) {
      current = { oldStart: oldEnd, oldEnd, newStart: newEnd, newEnd };
      changes.push(current);
    }
    if (!added) oldEnd += count;
    if (!removed) newEnd += count;
    if (current) Object.assign(current, { oldEnd, newEnd });
  }
  return changes;
}

function greedyChanges(before: string[], after: string[]): LineChange[] {
  const changes: LineChange[] = [];
  let oldStart = 0;
  let newStart = 0;
  while (oldStart < before.length || newStart < after.length) {
    if (before[oldStart] === after[newStart]) {
      oldStart++;
      newStart++;
      continue;
    }
    const [oldEnd, newEnd] = nearestSharedLine(before, after, oldStart, newStart);
    changes.push({ oldStart, oldEnd, newStart, newEnd });
    [oldStart, newStart] = [oldEnd, newEnd];
  }
  return changes;
}

/** Looks down both sides in step, so it costs no more than the lines that it skips. */
function nearestSharedLine(
  before: string[],
  after: string[],
  oldStart: number,
  newStart: number,
): [number, number] {
  const oldSeen = new Map<string | undefined, number>();
  const newSeen = new Map<string | undefined, number>();
  for (let i = oldStart, j = newStart; i < before.length || j < after.length; i++, j++) {
    if (!oldSeen.has(before[i])) oldSeen.set(before[i], i);
    if (!newSeen.has(after[j])) newSeen.set(after[j], j);
    const inOld = j < after.length ? oldSeen.get(after[j]) : undefined;
    if (inOld !== undefined) return [inOld, j];
    const inNew = i < before.length ? newSeen.get(before[i]) : undefined;
    if (inNew !== undefined) return [i, inNew];
  }
  return [before.length, after.length];
}

import { type Goal, isMet } from "../harness/goals";
import type { GroupResult } from "../harness/group";
import { type Race, type Timing, timing } from "../harness/race";
import { figure, size } from "./units";

export const GOAL_HEADING = ["Goal", "Target", "Measured", "Verdict"];
export const MET = "met";
export const MISSED = "**missed**";

const unique = <Value>(values: Value[]) => [...new Set(values)];

/** Markdown, padded so that it also reads in a terminal. Figures stand after the text columns. */
export function table(rows: string[][], textColumns: number): string {
  const [heading = [], ...body] = rows;
  const widths = heading.map((_, at) => Math.max(3, ...rows.map((row) => row[at]?.length ?? 0)));
  const rule = widths.map((width, at) => (at < textColumns ? "-" : ":").padStart(width, "-"));
  const pad = (cell: string, at: number) =>
    cell[at < textColumns ? "padEnd" : "padStart"](widths[at] ?? 0);
  return [heading, rule, ...body].map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}

function cell(found: Timing | undefined): string {
  if (!found) return "";
  const { ms, stopped, samples, peakBytes } = found;
  if (stopped) return `> ${figure(ms)}`;
  return `${figure(ms)}${samples < 3 ? "†" : ""}${peakBytes ? ` (${size(peakBytes)})` : ""}`;
}

function goalRow(goal: Goal): string[] {
  const { title, bound, limit, unit, measured = NaN, isFloor } = goal;
  const result = `${isFloor ? "> " : ""}${figure(measured)}${unit}`;
  const target = `${bound === "at most" ? "≤" : "≥"} ${limit}${unit}`;
  return [title, target, result, isMet(goal) ? MET : MISSED];
}

const namesIn = ({ timings }: Race) => unique(timings.map(({ contender }) => contender));

function byRoundTrip(races: Race[], roundTrips: number[]): string {
  const rows = races.flatMap((race) =>
    namesIn(race).map((name, index) => [
      index === 0 ? race.title : "",
      name,
      ...roundTrips.map((ms) => cell(timing(race, name, ms))),
    ]),
  );
  return table([["Milliseconds", "", ...roundTrips.map((ms) => `at ${ms} ms`)], ...rows], 2);
}

function byContender(races: Race[], roundTripMs: number): string {
  const names = unique(races.flatMap(namesIn));
  const rows = races.map((race) => [
    race.title,
    ...names.map((name) => cell(timing(race, name, roundTripMs))),
  ]);
  return table([[`Milliseconds at ${roundTripMs} ms`, ...names], ...rows], 1);
}

export function tables({ group, races, goals }: GroupResult): string {
  const timings = races.flatMap((race) => race.timings);
  const roundTrips = unique(timings.map(({ roundTripMs }) => roundTripMs)).sort((a, b) => a - b);
  return [
    ...(goals.length > 0 ? [table([GOAL_HEADING, ...goals.map(goalRow)], 1)] : []),
    ...(group.columns === "contenders"
      ? roundTrips.map((ms) => byContender(races, ms))
      : [byRoundTrip(races, roundTrips)]),
  ].join("\n\n");
}

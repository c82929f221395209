import { GOAL_HEADING, MET, MISSED, table } from "./tables";

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
export function fill(page: string, name: string, content: string): string {
  const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`The page has no ${open} ... ${close} section.`);
  return `${page.slice(0, start + open.length)}\n\n${content}\n\n${page.slice(end)}`;
}

/** Counts from the page itself, so that the summary stays true when only one group was run again. */
export function summarise(page: string): string {
  const rows = fill(page, "summary", "")
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()))
    .map((cells) => cells.slice(1, -1));
  const judged = (verdict: string) => rows.filter((cells) => cells.at(-1) === verdict);
  const [met, missed] = [judged(MET), judged(MISSED)];
  const tally = `${met.length} of ${met.length + missed.length} goals are met.`;
  const losses = ` These are missed:\n\n${table([GOAL_HEADING, ...missed], 1)}`;
  return fill(page, "summary", missed.length > 0 ? tally + losses : tally);
}

import type { Race } from "../harness/race";
import { count } from "./units";

const COLUMNS = 3;
const PANEL = { width: 310, height: 240, left: 52, right: 18, top: 34, bottom: 46 };
const LEGEND_HEIGHT = 44;
/** Okabe and Ito's palette, which stays distinct under colour blindness. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"];
const GUIDE = 'stroke="#555" stroke-dasharray="2 3"';

const label = (x: number, y: number, text: string, attributes = "") =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${text}</text>`;
const line = (points: number[][], attributes: string) =>
  `<polyline points="${points.flat().map((n) => n.toFixed(1))}" fill="none" ${attributes}/>`;

/** A round step that crosses the range in five or fewer. */
function stepFor(highest: number): number {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  return power * ([1, 2, 5].find((times) => times * power * 5 >= highest) ?? 10);
}

function panel({ title, timings }: Race, names: string[]): string[] {
  const { width, height, left, right, top, bottom } = PANEL;
  const roundTrips = [...new Set(timings.map(({ roundTripMs }) => roundTripMs))];
  const longest = Math.max(...roundTrips);
  const slowest = Math.max(...timings.map(({ ms }) => ms));
  const step = stepFor(slowest);
  const levels = Array.from({ length: Math.ceil(slowest / step) + 1 }, (_, at) => at * step);
  const x = (ms: number) => left + (ms / longest) * (width - left - right);
  const y = (ms: number) => height - bottom - (ms / Math.max(...levels)) * (height - top - bottom);
  const across = (from: number, to: number) => [
    [x(0), y(from)],
    [x(longest), y(to)],
  ];
  const series = names.flatMap((name, index) => {
    const points = timings
      .filter(({ contender }) => contender === name)
      .map(({ roundTripMs, ms }) => [x(roundTripMs), y(ms)] as [number, number]);
    if (points.length === 0) return [];
    const colour = COLOURS[index];
    const dots = points.map(
      ([cx, cy]) =>
        `<circle cx="${cx.toFixed(1)}" cy="${cy.toFixed(1)}" r="2.5" fill="${colour}"/>`,
    );
    return [line(points, `stroke="${colour}" stroke-width="${index ? 1.5 : 3}"`), ...dots];
  });
  return [
    label(left, 20, title, 'font-size="14" font-weight="bold"'),
    ...levels.flatMap((ms) => [
      line(across(ms, ms), 'stroke="#e2e2e2"'),
      label(left - 7, y(ms) + 4, count(ms), 'text-anchor="end"'),
    ]),
    ...roundTrips.map((ms) => label(x(ms), y(0) + 16, `${ms}`, 'text-anchor="middle"')),
    label(x(longest / 2), y(0) + 31, "round trip, ms", 'text-anchor="middle" fill="#666"'),
    `<g transform="rotate(-90)">${label(-(top + y(0)) / 2, 11, "time, ms", 'text-anchor="middle" fill="#666"')}</g>`,
    ...series,
    line(across(0, longest), GUIDE),
  ];
}

function legend(names: string[]): string[] {
  const entries = [
    ...names.map((name, at) => [name, `stroke="${COLOURS[at]}" stroke-width="3"`] as const),
    ["one round trip", GUIDE] as const,
  ];
  return entries.flatMap(([name, stroke], at) => {
    const x = PANEL.left + at * 145;
    const swatch = [x, x + 22].map((end) => [end, 22]);
    return [line(swatch, stroke), label(x + 28, 26, name, 'font-size="13"')];
  });
}

/** Time against round trip, one panel for each race, as SVG. */
export function plot(races: Race[]): string {
  const names = [...new Set(races.flatMap(({ timings }) => timings.map((each) => each.contender)))];
  const width = COLUMNS * PANEL.width;
  const height = LEGEND_HEIGHT + Math.ceil(races.length / COLUMNS) * PANEL.height;
  const panels = races.flatMap((race, at) => [
    `<g transform="translate(${(at % COLUMNS) * PANEL.width} ${LEGEND_HEIGHT + Math.floor(at / COLUMNS) * PANEL.height})">`,
    ...panel(race, names),
    "</g>",
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11" fill="#222">`,
    "<title>Time against round trip, for Champ Remote and its peers</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...legend(names),
    ...panels,
    "</svg>\n",
  ].join("\n");
}

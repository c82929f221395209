import { InvalidArgumentError } from "commander";

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function octalMode(text: string): number {
  if (!/^0?[0-7]{3,4}$/.test(text)) throw new InvalidArgumentError("Give octal, such as 644.");
  return Number.parseInt(text, 8);
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

/** `A-B`, `A-` (to the end) or `A`. */
export function lineRange(text: string): { start: number; end: number } {
  const [, first, dash, last] = /^(\d{1,15})(?:(-)(\d{1,15})?)?$/.exec(text) ?? [];
  const start = Number(first);
  const end = dash ? Number(last ?? Infinity) : start;
  if (start >= 1 && end >= start) return { start, end };
  throw new InvalidArgumentError("Give lines counted from 1, as in 10-20, 10- or 10.");
}

export function assignment(text: string, earlier: Record<string, string> = {}) {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Give NAME=VALUE.");
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

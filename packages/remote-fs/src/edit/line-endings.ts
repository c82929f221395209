import { CR, commonEnds, countNewlines, LF } from "../text/bytes";
import type { Match } from "./matching";

/**
 * Gives, for each match in order, `newText` with the line endings that the file has there. Lines
 * that it shares with the start or end of `oldText` keep their own, even where endings are mixed.
 */
export function replacer(text: Buffer, oldText: Buffer, newText: Buffer): (match: Match) => Buffer {
  // A CR in oldText shows that the caller spells endings out.
  if (oldText.includes(CR) || !newText.includes(LF) || !text.includes(CR)) return () => newText;

  const { suffix } = commonEnds(oldText, newText);
  const firstShared = countNewlines(newText.subarray(0, newText.length - suffix));
  const added = countNewlines(newText) - countNewlines(oldText);
  const lastNewline = text.lastIndexOf(LF);
  let nextNewline = -1;

  return ({ start, end }) => {
    const endings: string[] = text.toString("latin1", start, end).match(/\r?\n/g) ?? [];
    if (endings.length === 0) {
      if (nextNewline < end) nextNewline = end > lastNewline ? lastNewline : text.indexOf(LF, end);
      endings.push(text[nextNewline - 1] === CR ? "\r\n" : "\n");
    }
    let index = -1;
    const replaced = newText.toString("latin1").replace(/\r?\n/g, (ending) => {
      index++;
      const own = index >= firstShared ? index - added : Math.min(index, endings.length - 1);
      return ending === "\n" ? (endings[own] as string) : ending;
    });
    return Buffer.from(replaced, "latin1");
  };
}

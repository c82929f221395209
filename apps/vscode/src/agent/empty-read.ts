import type { ToolResult } from "@champ/remote-tools";
import * as z from "zod";

const range = z.object({ start_line: z.number().default(1) });
const asked = z.union([
  z.object({ files: z.array(range) }).transform(({ files }) => files),
  range.transform((only) => [only]),
]);
const found = z.object({ files: z.array(z.object({ lineCount: z.number() })).min(1) });

/** True for a read that gave no line at all: each range starts past the end of its file. */
export function isEmptyRead(input: unknown, { metadata }: ToolResult): boolean {
  const files = found.safeParse(metadata).data?.files;
  const starts = asked.safeParse(input).data?.map(({ start_line }) => start_line);
  if (!files || !starts) return false;
  // Files that failed are left out, and then there is no telling whose range is whose.
  const startOf = (index: number) =>
    starts.length === files.length ? starts[index] : Math.min(...starts);
  return files.every(({ lineCount }, index) => lineCount < (startOf(index) ?? 1));
}

import { expect, test } from "vitest";
import { rankPaths, splitLine } from "../src/search/ranking";
import { summarise } from "../src/search/summary";

test("a match in the name ranks above one in the folder, and that above scattered letters", () => {
  const best = ["lib/Cart.ts", "a/my-cart.ts", "cart/a.ts", "create-art.ts", "c/a/r/t.ts"];
  expect(rankPaths([...best.toReversed(), "track.ts"], "cart")).toEqual(best);
});

test.each([
  ["a.ts", "a.ts", undefined],
  ["a.ts:", "a.ts", undefined],
  ["a.ts:12", "a.ts", 12],
  ["a:b.ts:12:5", "a:b.ts", 12],
])("%s names a file and perhaps a line", (query, name, line) => {
  expect(splitLine(query)).toEqual({ name, line });
});

test("a summary says what was cut and what was skipped", () => {
  const skipped = ["unreadable", "binary", "unreadable"].map((reason) => ({ path: "/a", reason }));
  expect(summarise("result", 1, 1, [])).toBe("1 result");
  expect(summarise("result", 200, 950, skipped)).toBe(
    "first 200 of 950 results (skipped: 2 unreadable, 1 binary)",
  );
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { permissions } from "../src/output/format";
import { lineRange, octalMode } from "../src/program/arguments";
import { parseTarget } from "../src/targets/target";

it.each([
  ["web:a/b", { host: "web", path: "a/b" }],
  ["web:", { host: "web", path: "" }],
  ["me@realm@web:/a:b", { host: "me@realm@web", path: "/a:b" }],
  ["me@[::1]:x", { host: "me@[::1]", path: "x" }],
  ["./a:b", { path: "./a:b" }],
  [":a", { path: ":a" }],
  ["notes.txt", { path: "notes.txt" }],
])("%s is read as scp reads it", (text, target) => {
  expect(parseTarget(text, "linux")).toEqual(target);
});

it("a drive letter is a host everywhere but on Windows", () => {
  expect(parseTarget("C:\\a", "win32")).toEqual({ path: "C:\\a" });
  expect(parseTarget("C:a", "linux")).toEqual({ host: "C", path: "a" });
});

it("any path after a host comes through unchanged", () => {
  const same = (path) => parseTarget(`web:${path}`).path === path;
  fc.assert(fc.property(fc.string({ unit: "binary-ascii" }), same), {
    seed: 1,
    examples: [["a@[b]:c"]],
  });
});

it("a range is A-B, A- or A, and nothing else", () => {
  expect(["3-5", "3-", "3"].map((text) => Object.values(lineRange(text)))).toEqual([
    [3, 5],
    [3, Infinity],
    [3, 3],
  ]);
  for (const text of ["", "0-2", "5-3", "-3", "1.5", "1,2", "1234567890123456"]) {
    expect(() => lineRange(text), text).toThrow("counted from 1");
  }
});

it("modes are octal, and are shown as ls shows them", () => {
  expect(permissions({ type: "file", mode: octalMode("4750") })).toBe("-rwsr-x---");
  expect(permissions({ type: "directory", mode: octalMode("1776") })).toBe("drwxrwxrwT");
  expect(() => octalMode("689")).toThrow("octal");
});

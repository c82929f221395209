import { decodeName, encodeName, hashOf, MemoryFileSystem, unifiedDiff } from "@champ/remote-fs";
import { applyPatch } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sliceLines } from "../../src/text/slice-lines";

const seeded = { seed: 1, numRuns: 300 };
const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

describe("names", () => {
  it("any bytes survive being a string", () => {
    fc.assert(
      fc.property(fc.uint8Array(), fc.string({ unit: "binary" }), (junk, text) => {
        const bytes = Buffer.concat([junk, Buffer.from(text), junk]);
        expect(encodeName(decodeName(bytes))).toEqual(bytes);
        expect(decodeName(Buffer.from(text))).toBe(text);
      }),
      seeded,
    );
  });
});

describe("paths", () => {
  const spelling = textOf(["/", "/", "a", "workspace", "srv", ".", "..", " ", "\udce9"], 8);

  it.each([{}, { workspaceAlias: false }, { displayRoot: "/srv" }])(
    "resolving is idempotent, and displayed paths resolve back, with %j",
    (options) => {
      const fs = new MemoryFileSystem(options);
      fc.assert(
        fc.property(spelling, (input) => {
          let path: string;
          try {
            path = fs.resolvePath(input);
          } catch (error) {
            return void expect(error.code).toBe("OUTSIDE_ROOT");
          }
          expect(fs.resolvePath(path)).toBe(path);
          expect(fs.resolvePath(fs.displayPath(input))).toBe(path);
        }),
        seeded,
      );
    },
  );

  it("without the alias, /workspace is a real folder", async () => {
    const fs = new MemoryFileSystem({ workspaceAlias: false });
    expect((await fs.writeFile("s", "/workspace/x", "")).path).toBe("/workspace/x");
    expect(await fs.listDirectory("s", "/")).toMatchObject([{ path: "/workspace" }]);
  });

  it("with a display root, results, errors and diffs use the host's own paths", async () => {
    const fs = new MemoryFileSystem({ displayRoot: "/srv/app/" });
    expect((await fs.writeFile("s", "a", "x\n")).path).toBe("/srv/app/a");
    const { diff } = await fs.editFile("s", "/srv/app/a", [{ oldText: "x", newText: "y" }]);
    expect(diff).toContain("--- /srv/app/a\n");
    expect(await fs.grepFiles("s", "y")).toMatchObject([{ path: "/srv/app/a" }]);
    await expect(fs.listDirectory("s", "no")).rejects.toMatchObject({ path: "/srv/app/no" });
    await expect(fs.readFile("s", "/srv/app2/a")).rejects.toMatchObject({ code: "OUTSIDE_ROOT" });
  });
});

describe("slicing lines", () => {
  it("agrees with splitting the whole text, however it is chunked", async () => {
    const range = fc
      .tuple(fc.integer({ min: 1, max: 12 }), fc.constantFrom(0, 1, 4, Infinity))
      .map(([start, more]) => ({ start, end: start + more }));
    const chunks = fc.array(textOf(["a", "\n", "\r\n"], 6));
    await fc.assert(
      fc.asyncProperty(chunks, fc.array(range), fc.nat(30), async (parts, ranges, maxBytes) => {
        const text = parts.join("");
        const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
        const source = parts.map((part) => Buffer.from(part));
        const reply = await sliceLines(source, ranges, { maxBytes, hashBytes: 20 });
        expect(reply.lineCount).toBe(lines.length);
        expect(reply.hash).toBe(text.length <= 20 ? hashOf(Buffer.from(text)) : undefined);
        expect(reply.slices.map(String)).toEqual(
          ranges.map(({ start, end }) =>
            lines
              .slice(start - 1, end)
              .join("")
              .slice(0, maxBytes + 1),
          ),
        );
      }),
      seeded,
    );
  });
});

describe("unified diffs", () => {
  const patched = (before, after) =>
    applyPatch(before, unifiedDiff("/f", before, after), { autoConvertLineEndings: false });

  it("turn the old text into the new", () => {
    const text = textOf(["a\n", "b\n", "c\n", "é", "\n"], 14);
    fc.assert(
      fc.property(fc.array(text, { minLength: 7, maxLength: 7 }), ([a, b, c, d, e, f, g]) => {
        expect(patched(a + b + c + d + e, a + f + c + g + e)).toBe(a + f + c + g + e);
      }),
      seeded,
    );
  });

  it("turn the old text into the new when it is too large for the shortest diff", () => {
    const text = textOf(["a\n", "b\n", "é", "\n"], 10);
    const middle = `${"x".repeat(50_000)}\n`.repeat(12);
    fc.assert(
      fc.property(text, text, text, text, (a, b, c, d) => {
        expect(patched(a + middle + b, c + middle + d) === c + middle + d).toBe(true);
      }),
      { ...seeded, numRuns: 100 },
    );
  });

  it("stay small and right when thousands of scattered lines change", () => {
    const lines = Array.from({ length: 50_000 }, (_, index) => `line ${index}\n`);
    const after = lines.map((line, index) => (index % 20 ? line : "new\nlines\n")).join("");
    expect(patched(lines.join(""), after)).toBe(after);
    expect(unifiedDiff("/f", lines.join(""), after).match(/^-line/gm)).toHaveLength(2500);
  });

  it("show a new file, nothing for no change, and a name that cannot forge a line", () => {
    expect(unifiedDiff("/f", null, "a\n")).toBe("--- /dev/null\n+++ /f\n@@ -0,0 +1,1 @@\n+a\n");
    expect(unifiedDiff("/f", "a", "a")).toBe("");
    expect(unifiedDiff("/f\n+x", "a", "b")).toContain('+++ "/f\\n+x"\n');
  });
});

import { readFileSync } from "node:fs";
import { startLab } from "@champ/test-lab";
import { expect, onTestFinished, test } from "vitest";
import { startEditor } from "./editor";

const ROUND_TRIP_MS = Number(process.env.CHAMP_E2E_TIMING);
const RUNS = 15;

const medianOf = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1];

test("times the editor's operations", async () => {
  const lab = await startLab({ roundTripMs: ROUND_TRIP_MS });
  onTestFinished(() => lab.stop());
  const files = (folder: string, count: number) =>
    Array.from({ length: count }, (_, n) => [`${folder}/file-${n}.txt`, `text\nneedle ${n}.\n`]);
  const root = lab.folder({
    "notes.txt": "0123456789abcde\n".repeat(256),
    "large.txt": "0123456789abcde\n".repeat(65_536),
    ...Object.fromEntries([...files("usual", 1000), ...files("large", 10_000)]),
  });
  const editor = await startEditor(onTestFinished);
  const { host, configFile } = lab.target;
  await editor.setHosts([
    { name: "web", host, ssh_config: configFile, allowed_paths: [`${root}/usual`] },
  ]);

  const times = await editor.run(
    async ({ workspace, window, commands, Uri, Position }, root, runs) => {
      const at = (name) => Uri.parse(`champ-remote://web${root}/${name}`);
      const all = {};
      const time = async (name, work, before = () => {}) => {
        all[name] = [];
        for (let run = -2; run < runs; run++) {
          await before();
          const start = performance.now();
          await work();
          if (run >= 0) all[name].push(performance.now() - start);
        }
      };
      await time("stat", () => workspace.fs.stat(at("notes.txt")));
      for (const [name, size] of [
        ["notes.txt", "4 KB"],
        ["large.txt", "1 MB"],
      ]) {
        await time(`read ${size}`, () => workspace.fs.readFile(at(name)));
        const shown = await window.showTextDocument(at(name));
        await time(
          `save ${size} from an editor`,
          async () => (await shown.document.save()) || Promise.reject(new Error("Not saved.")),
          () => shown.edit((edit) => edit.insert(new Position(0, 0), "x")),
        );
      }
      let opened = 0;
      await time("open a file in an editor", () =>
        commands.executeCommand("vscode.open", at(`usual/file-${opened++}.txt`)),
      );
      await time("list 1,000", () => workspace.fs.readDirectory(at("usual")));
      await time("list 10,000", () => workspace.fs.readDirectory(at("large")));
      return all;
    },
    root,
    RUNS,
  );

  void editor.command("champRemote.search");
  await editor.quickInput.getByText("Search usual").waitFor();
  const searches: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await editor.quickInput.locator(".quick-input-box input").fill(`needle ${run}.`);
    await editor.page.waitForFunction(
      (hit) => document.querySelector(".quick-input-list")?.textContent?.includes(hit),
      `file-${run}.txt:2`,
    );
    searches.push(performance.now() - start);
  }
  times["search 1,000 files, last key to hit on screen"] = searches;

  const medians = Object.entries<number[]>(times).map(([name, runs]) => [
    name,
    Math.round(medianOf(runs)),
  ]);
  console.log(
    `Median ms of ${RUNS} at a ${ROUND_TRIP_MS} ms round trip:`,
    Object.fromEntries(medians),
  );
  expect(readFileSync(`${root}/notes.txt`, "utf8")).toMatch(new RegExp(`^x{${RUNS + 2}}0`));
});

import { forSession, LocalFileSystem } from "@champ/remote-fs";
import { openNodeFs } from "../clients/node-fs";
import { contentOf, same } from "../fixtures/checks";
import { hostFiles } from "../fixtures/host-files";
import { OTHER_SMALL, SMALL } from "../fixtures/log";
import { contender, OURS } from "../harness/contender";
import { withinTimes } from "../harness/goals";
import type { Group } from "../harness/group";

const NODE = "node:fs";
const NAME = "small.txt";
/** One call is too short to time, so a sample is this many in a row. An odd number ends on the new content. */
const CALLS = 101;

function repeated<Result>(
  name: string,
  call: (old: string, next: string) => Promise<Result>,
  check: (last: Result) => unknown,
) {
  async function run() {
    for (let done = 1; done < CALLS; done += 2) {
      await call(SMALL, OTHER_SMALL);
      await call(OTHER_SMALL, SMALL);
    }
    return call(SMALL, OTHER_SMALL);
  }
  return contender(name, run, check);
}

export const local: Group = {
  name: "local",
  roundTrips: [0],
  columns: "contenders",
  async run(bench) {
    const files = forSession(new LocalFileSystem({ root: bench.root }), "bench");
    const [node, disk] = [openNodeFs(bench.root), hostFiles(bench)];
    const folder = disk.sharedFolder(1000);
    const saved = () => same(disk.read(NAME), OTHER_SMALL);
    const jobs = {
      [`Stat, ${CALLS} times`]: [
        repeated(
          OURS,
          () => files.statFile(NAME),
          (found) => same(found?.sizeBytes, SMALL.length),
        ),
        repeated(
          NODE,
          () => node.stat(NAME),
          ({ size }) => same(size, SMALL.length),
        ),
      ],
      [`Read 4 KB, ${CALLS} times`]: [
        repeated(
          OURS,
          () => files.readFile(NAME),
          (file) => same(contentOf(file), SMALL),
        ),
        repeated(
          NODE,
          () => node.read(NAME),
          ({ content }) => same(content, SMALL),
        ),
      ],
      [`Write 4 KB, ${CALLS} times`]: [
        repeated(OURS, (_, next) => files.writeFile(NAME, next), saved),
        repeated(NODE, (_, next) => node.save(NAME, next), saved),
      ],
      [`Compare-and-set 4 KB, ${CALLS} times`]: [
        repeated(OURS, (old, next) => files.writeFileIfContentMatches(NAME, old, next), saved),
        repeated(NODE, (old, next) => node.save(NAME, next, old), saved),
      ],
      "List 1,000": [
        contender(
          OURS,
          () => files.listDirectory(folder),
          ({ length }) => same(length, 1000),
        ),
        contender(
          NODE,
          () => node.list(folder),
          ({ length }) => same(length, 1000),
        ),
      ],
    };
    const goals = [];
    for (const [title, both] of Object.entries(jobs)) {
      const before = () => disk.write(NAME, SMALL);
      const race = await bench.race(title, both, { before, roundTrips: [0] });
      goals.push(withinTimes(race, NODE, 2, { at: 0 }));
    }
    return goals;
  },
};

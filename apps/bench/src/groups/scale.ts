import { openInterfaces } from "../clients/every-interface";
import { hostFiles } from "../fixtures/host-files";
import { atMost, type Goal, withinMemory } from "../harness/goals";
import type { Group } from "../harness/group";
import { type Race, timing } from "../harness/race";
import * as contents from "../operations/contents";
import type { Operation } from "../operations/operation";
import * as trees from "../operations/trees";

/** Ten times the work may take this many times as long, which leaves room for sorting and noise. */
const GROWTH = 15;

const USUAL_SIZES: [Operation, number][] = [
  [contents.read, 1e6],
  [contents.write, 800e3],
  [contents.edit, 5e6],
  [contents.readMany, 200],
  [contents.readLines, 100e6],
  [contents.print, 10e6],
  [contents.download, 100e6],
  [contents.upload, 100e6],
  [trees.copy, 1000],
  [trees.remove, 1000],
  [trees.watch, 1000],
  [trees.list, 10_000],
  [trees.glob, 10_000],
  [trees.grep, 100_000],
];

function worstGrowth(usual: Race, large: Race): Goal {
  const growths = large.timings.map(
    ({ contender, roundTripMs, ms }) => ms / (timing(usual, contender, roundTripMs)?.ms ?? ms),
  );
  const worst = growths.length > 0 ? Math.max(...growths) : undefined;
  return atMost(`${large.title}: time against a tenth of it`, worst, GROWTH, "×");
}

export const scale: Group = {
  name: "scale",
  roundTrips: [0],
  columns: "contenders",
  async run(bench) {
    const stage = { site: bench, via: await openInterfaces(bench), host: hostFiles(bench) };
    function measure(operation: Operation, amount: number, cold: boolean) {
      const { title, contenders, before } = operation(stage, bench.size(amount));
      // Setting up a sample often takes longer than the sample, so there are only a few.
      return bench.race(title, contenders, { before, cold, budgetMs: 0, patienceMs: 400 });
    }
    const goals: Goal[] = [];
    for (const [operation, amount] of USUAL_SIZES) {
      const usual = await measure(operation, amount, false);
      const large = await measure(operation, amount * 10, true);
      goals.push(worstGrowth(usual, large), withinMemory(large, 150));
    }
    return goals;
  },
};

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { GROUPS } from "./groups";
import { core } from "./groups/core";
import { isMet } from "./harness/goals";
import { type GroupResult, runGroup } from "./harness/group";
import { describeMachine } from "./report/machine";
import { fill, summarise } from "./report/page";
import { plot } from "./report/plot";
import { tables } from "./report/tables";

const DOCS = new URL("../../../docs/", import.meta.url);
const USAGE = `Usage: pnpm bench [--only GROUP,...] [--rtt MS,...] [--quick] [--write]

  --only   ${GROUPS.map(({ name }) => name).join(", ")}
  --rtt    these round trips, in place of each group's own
  --quick  few samples, and a tenth of each large size: a check that all of it runs
  --write  put each group's figures in docs/benchmarks.md as it finishes`;

function readOptions() {
  const [text, flag] = [{ type: "string" }, { type: "boolean", default: false }] as const;
  const options = { only: text, rtt: text, quick: flag, write: flag, help: flag };
  const { only, rtt, ...flags } = parseArgs({ options }).values;
  const groups = only?.split(",").map((name) => {
    const group = GROUPS.find((each) => each.name === name);
    if (!group) throw new Error(`There is no group "${name}".\n\n${USAGE}`);
    return group;
  });
  if (rtt !== undefined && !/^\d+(,\d+)*$/.test(rtt)) {
    throw new Error("--rtt takes whole milliseconds, as in --rtt 0,40.");
  }
  if (flags.write && (flags.quick || rtt)) {
    throw new Error("--write records only full runs. Leave out --quick and --rtt.");
  }
  return { ...flags, groups: groups ?? GROUPS, roundTrips: rtt?.split(",").map(Number) };
}

function record(result: GroupResult, machine: string): void {
  const page = new URL("benchmarks.md", DOCS);
  const filled = fill(readFileSync(page, "utf8"), result.group.name, tables(result));
  writeFileSync(page, summarise(fill(filled, "machine", machine)));
  if (result.group !== core) return;
  mkdirSync(new URL("images", DOCS), { recursive: true });
  writeFileSync(new URL("images/benchmark.svg", DOCS), plot(result.races));
}

async function main(): Promise<void> {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  const machine = describeMachine();
  console.log(machine);
  const verdicts: boolean[] = [];
  for (const group of options.groups) {
    console.log(`\n## ${group.name}\n`);
    const start = performance.now();
    const elapsed = () => `${Math.round((performance.now() - start) / 1000)} s`;
    const onRace = (title: string) => console.error(`${elapsed().padStart(6)}  ${title}`);
    const result = await runGroup(group, { ...options, onRace });
    console.log(`\n${tables(result)}\n\nTook ${elapsed()}.`);
    verdicts.push(...result.goals.map(isMet));
    const failures = result.races.flatMap(({ title, failures }) =>
      failures.map(({ contender, message }) => `FAILED ${title}, ${contender}: ${message}`),
    );
    if (failures.length > 0) {
      console.error(failures.join("\n"));
      process.exitCode = 1;
    } else if (options.write) record(result, machine);
  }
  console.log(`\n${verdicts.filter(Boolean).length} of ${verdicts.length} goals are met.`);
}

try {
  await main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

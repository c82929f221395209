import { rmSync } from "node:fs";
import { join } from "node:path";
import { openSsh } from "../clients/openssh";
import { onHost, openCli } from "../clients/product";
import { sameTree } from "../fixtures/checks";
import { hostFiles } from "../fixtures/host-files";
import { contender, OURS } from "../harness/contender";
import { fasterThan, GOAL_ROUND_TRIP, type Goal, withinTimes } from "../harness/goals";
import { EVERY_ROUND_TRIP, type Group } from "../harness/group";
import { count } from "../report/units";

const SCP_GOAL = 5;

export const copy: Group = {
  name: "copy",
  roundTrips: EVERY_ROUND_TRIP,
  async run(bench) {
    const [cli, ssh, host] = [openCli(bench), await openSsh(bench), hostFiles(bench)];
    const { length } = host.tree("tree", bench.size(2000), 20, 50);
    const [tree, here] = [host.path("tree"), join(bench.scratch, "copy")];
    await cli.run(["stat", onHost(bench, "tree")]);
    const directions = [
      { verb: "Upload", from: tree, to: onHost(bench, "copy"), landed: host.path("copy") },
      { verb: "Download", from: onHost(bench, "tree"), to: here, landed: here },
    ];
    const goals: Goal[] = [];
    for (const { verb, from, to, landed } of directions) {
      const check = () => sameTree(bench, tree, landed);
      let oursMs = 0;
      async function ours() {
        const start = performance.now();
        await cli.run(["cp", from, to]);
        oursMs = performance.now() - start;
      }
      // Left alone, scp takes minutes. It is stopped once it has lost by more than the goal.
      const scp = contender(
        "scp -r",
        () => ssh.scp(from, to, { stopAfterMs: Math.ceil(oursMs * SCP_GOAL * 1.5) + 1 }),
        ({ stopped }) => stopped || check(),
        ({ stopped }) => ({ stopped }),
      );
      const contenders = [
        contender(OURS, ours, check),
        contender("rsync", () => ssh.rsync(`${from}/`, to), check),
        { ...scp, onlyAt: [GOAL_ROUND_TRIP] },
      ];
      const race = await bench.race(`${verb} ${count(length)} files`, contenders, {
        cold: true,
        before: () => rmSync(landed, { recursive: true, force: true }),
      });
      goals.push(fasterThan(race, "scp -r", SCP_GOAL), withinTimes(race, "rsync", 1));
    }

    const to = onHost(bench, "copy");
    const replaced = () => sameTree(bench, tree, host.path("copy"));
    const updaters = [
      contender(OURS, () => cli.run(["cp", `${tree}/.`, to]), replaced),
      contender("rsync", () => ssh.rsync(`${tree}/`, to), replaced),
    ];
    const update = await bench.race(`Upload ${count(length)} files over older ones`, updaters, {
      cold: true,
      roundTrips: bench.roundTrips.filter((ms) => ms === GOAL_ROUND_TRIP),
      before: () => host.tree("copy", length, 1, 50),
    });
    return [...goals, withinTimes(update, "rsync", 1)];
  },
};

import { rmSync } from "node:fs";
import { join } from "node:path";
import { openSsh } from "../clients/openssh";
import { reported, transfer as stream } from "../clients/product";
import { openSsh2, SFTP } from "../clients/ssh2";
import { sameFile } from "../fixtures/checks";
import { hostFiles } from "../fixtures/host-files";
import { contender, OURS } from "../harness/contender";
import { fasterThan, GOAL_ROUND_TRIP, withinMemory } from "../harness/goals";
import { EVERY_ROUND_TRIP, type Group } from "../harness/group";
import { size } from "../report/units";

const CAT = "ssh cat";

export const transfer: Group = {
  name: "transfer",
  roundTrips: EVERY_ROUND_TRIP,
  async run(bench) {
    const [ssh, sftp, host] = [await openSsh(bench), await openSsh2(bench), hostFiles(bench)];
    const [source, there, here] = [
      host.path("source"),
      host.path("copy"),
      join(bench.scratch, "copy"),
    ];
    const fetched = () => sameFile(bench, source, here);
    const sent = () => sameFile(bench, source, there);
    const directions = {
      Download: [
        contender(OURS, () => stream(bench, "download", "source", here), fetched, reported),
        contender(CAT, () => ssh.shared(`cat ${source}`, { to: here }), fetched),
        contender(SFTP, () => sftp.fastGet(source, here), fetched),
      ],
      Upload: [
        contender(OURS, () => stream(bench, "upload", "copy", source), sent, reported),
        contender(CAT, () => ssh.shared(`cat > ${there}`, { from: source }), sent),
        contender(SFTP, () => sftp.fastPut(source, there), sent),
      ],
    };
    function before() {
      for (const copy of [here, there]) rmSync(copy, { force: true });
    }

    async function bothWays(bytes: number, peers: number, roundTrips: readonly number[]) {
      host.log("source", bytes);
      const races = [];
      for (const [verb, contenders] of Object.entries(directions)) {
        const options = { cold: true, patienceMs: 1200, before, roundTrips };
        races.push(
          await bench.race(`${verb} ${size(bytes)}`, contenders.slice(0, 1 + peers), options),
        );
      }
      return races;
    }

    // ssh moves one window in a round trip, so on a slow link the full size would take minutes.
    const near = bench.roundTrips.filter((ms) => ms <= GOAL_ROUND_TRIP);
    const large = await bothWays(bench.size(256e6), 1, near);
    await bothWays(bench.size(16e6), 2, [Math.max(...bench.roundTrips)]);
    return large.flatMap((race) => [fasterThan(race, CAT, 0.9), withinMemory(race, 150)]);
  },
};

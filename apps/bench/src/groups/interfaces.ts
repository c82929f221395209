import { openInterfaces } from "../clients/every-interface";
import { hostFiles } from "../fixtures/host-files";
import { GOAL_ROUND_TRIP } from "../harness/goals";
import type { Group } from "../harness/group";
import { edit, print, read, readLines, readMany, write } from "../operations/contents";
import { entryJobs } from "../operations/entries";
import { backgroundJobs } from "../operations/jobs";
import { glob, grep, list, watch } from "../operations/trees";

export const interfaces: Group = {
  name: "interfaces",
  roundTrips: [GOAL_ROUND_TRIP],
  columns: "contenders",
  async run(bench) {
    const stage = { site: bench, via: await openInterfaces(bench), host: hostFiles(bench) };
    const jobs = [
      read(stage, 4000),
      readLines(stage, 1e6),
      readMany(stage, 10),
      write(stage, 4000),
      edit(stage, 4000),
      list(stage, 100),
      glob(stage, 100),
      grep(stage, 100),
      watch(stage, 100),
      ...entryJobs(stage),
      print(stage, 4000),
      ...(await backgroundJobs(stage)),
    ];
    for (const { title, contenders, before } of jobs) {
      await bench.race(title, contenders, { before, budgetMs: 200 });
    }
    return [];
  },
};

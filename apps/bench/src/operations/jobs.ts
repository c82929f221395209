import { mentions, same } from "../fixtures/checks";
import type { Job, Stage } from "./operation";

/** Background jobs. One that is left running ends with the lab. */
export async function backgroundJobs({ site, via }: Stage): Promise<Job[]> {
  const [{ jobs }, { host }] = [via.connection, site.lab.target];
  const { id } = await jobs.start("echo $((6 * 7))nd; sleep 600");
  const says = (word: string) => (output: string) => mentions(output, word);
  async function started(output: string) {
    const newest = (await jobs.list()).filter(({ command }) => command === "true");
    same(
      newest.some((job) => output.includes(job.id)),
      true,
    );
  }
  let doomed = "";
  return [
    {
      title: "Start a job",
      contenders: [
        via.library(
          () => jobs.start("true"),
          (job) => started(job.id),
        ),
        ...via.toolAndMcp("remote_terminal_cmd", { command: "true", background: true }, started),
        via.cli(["jobs", "start", host, "--", "true"], started),
      ],
    },
    {
      title: "List jobs",
      contenders: [
        via.library(
          () => jobs.list(),
          (all) => same(all[0]?.id, id),
        ),
        ...via.toolAndMcp("remote_job", { action: "status" }, says(id)),
        via.cli(["jobs", "list", host], says(id)),
      ],
    },
    {
      title: "A job's output",
      contenders: [
        via.library(
          () => jobs.output(id),
          ({ data }) => same(String(data), "42nd\n"),
        ),
        ...via.toolAndMcp("remote_job", { action: "output", job_id: id }, says("42nd")),
        via.cli(["jobs", "output", host, id], says("42nd")),
      ],
    },
    {
      title: "Stop a job",
      async before() {
        doomed = (await jobs.start("sleep 600")).id;
      },
      contenders: [
        via.library(
          () => jobs.stop(doomed),
          ({ state }) => same(state, "stopped"),
        ),
        ...via.toolAndMcp(
          "remote_job",
          () => ({ action: "stop", job_id: doomed }),
          says("stopped"),
        ),
        via.cli(() => ["jobs", "stop", host, doomed], says("stopped")),
      ],
    },
  ];
}

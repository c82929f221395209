import { spawn, spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LocalShell } from "../src";

function host() {
  const home = mkdtempSync(join(tmpdir(), "champ-jobs-"));
  const shell = new LocalShell({ env: { PATH: process.env.PATH, HOME: home } });
  onTestFinished(async () => {
    await shell.close();
    rmSync(home, { recursive: true, force: true });
  });
  const folder = join(home, ".local/state/champ-remote/jobs");
  const record = (id, files) => {
    mkdirSync(join(folder, id), { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, id, name), text);
  };
  const finished = async (command) => {
    const { id } = await shell.jobs.start(command);
    await expect.poll(() => shell.jobs.status(id)).toMatchObject({ state: "exited" });
    return id;
  };
  return { jobs: shell.jobs, folder, record, finished };
}

const VERSION_1 = ["1", "1798900000000", "/srv/app", "make 'all'", ""].join("\0");

test("a version 1 record opens whole", async () => {
  const { jobs, record } = host();
  const id = "0myemrgq7-wpdgq1";
  record(id, { record: VERSION_1, pid: "1\n", status: "2\n", "out.1000000000000010": "the end" });
  expect(await jobs.output(id)).toEqual({
    job: {
      id,
      command: "make 'all'",
      cwd: "/srv/app",
      state: "exited",
      exitCode: 2,
      startedAt: new Date(1798900000000),
      outputBytes: 17,
    },
    data: Buffer.from("the end"),
    offset: 10,
    nextOffset: 17,
  });
});

test("a job whose process id now belongs to another program is lost, and stopping it kills nothing", async () => {
  const { jobs, record } = host();
  const other = spawn("sleep", ["60"]);
  onTestFinished(() => void other.kill());
  const id = "000000001-aaaaaa";
  record(id, { record: VERSION_1, pid: `${other.pid}\n` });
  expect(await jobs.stop(id)).toMatchObject({ state: "lost", exitCode: null });
  expect(other.signalCode).toBeNull();
});

test("stopping a job that has exited ends the server that it left, and keeps its status", async () => {
  const { jobs, finished } = host();
  const id = await finished("sleep 30 & echo $!");
  const pid = `${(await jobs.output(id)).data}`.trim();
  expect(await jobs.stop(id)).toMatchObject({ state: "exited", exitCode: 0 });
  expect(`${spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout}`).toMatch(/^\s*(Z|$)/);
});

test("records are private, and output is bounded while offsets stay true", async () => {
  const { jobs, folder, finished } = host();
  const id = await finished("head -c 60000000 /dev/zero; echo last >&2");
  expect(statSync(join(folder, id)).mode & 0o777).toBe(0o700);
  const sizes = readdirSync(join(folder, id)).map((name) => statSync(join(folder, id, name)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(26e6);

  const kept = await jobs.output(id, { maxBytes: 30e6 });
  expect(kept.offset).toBeGreaterThan(30e6);
  expect(kept.nextOffset).toBe(60_000_005);
  expect(await jobs.output(id, { offset: -5 })).toMatchObject({ data: Buffer.from("last\n") });
  expect(await jobs.output(id, { offset: 70e6 })).toMatchObject({ nextOffset: 60_000_005 });
});

test("starting a job drops old records, and the oldest past a hundred", async () => {
  const { jobs, folder, record, finished } = host();
  const ids = Array.from({ length: 103 }, (_, n) => `${`${n}`.padStart(9, "0")}-aaaaaa`);
  for (const id of ids) record(id, { record: VERSION_1, status: "0\n" });
  utimesSync(join(folder, ids[50]), 0, 0);
  const newest = await finished("true");
  const kept = (await jobs.list()).map((job) => job.id);
  expect(kept).toEqual([...ids.slice(4).filter((id) => id !== ids[50]), newest]);
});

test("an unknown id, an id that is a path, and a missing folder are clear errors", async () => {
  const { jobs } = host();
  expect(await jobs.list()).toEqual([]);
  for (const id of ["000000000-aaaaaa", "../../etc"]) {
    for (const call of [jobs.status, jobs.output, jobs.stop]) {
      await expect(call.call(jobs, id)).rejects.toMatchObject({ code: "JOB_NOT_FOUND" });
    }
  }
  await expect(jobs.start("true", { cwd: "gone" })).rejects.toMatchObject({ code: "BAD_CWD" });
});

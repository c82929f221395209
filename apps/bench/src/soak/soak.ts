import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { forSession, SshFileSystem } from "@champ/remote-fs";
import { SshConnection } from "@champ/remote-shell";
import { type Lab, startLab } from "@champ/test-lab";
import { Ledger, type Verdict, verdictOf } from "./ledger";
import { type Client, MIX } from "./operations";
import { seeded } from "./random";
import { contentOf, tokenOf, VersionedFile } from "./versioned-file";

const CLIENTS = 8;
const HANG_MS = 90_000;
const MAX_GROWTH_MB = 20;

export interface SoakOptions {
  seed: number;
  operations: number;
  cuts: number;
}

export interface SoakReport {
  verdicts: Record<Verdict, number>;
  logins: number;
  /** Live memory at the end of each fifth of the run. */
  memoryMb: number[];
}

function liveMegabytes(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc(); gc()");
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return Math.round((heapUsed + arrayBuffers) / 1e6);
}

async function withoutHanging<T>(what: string, work: Promise<T>): Promise<T> {
  const over = new AbortController();
  const hang = delay(HANG_MS, undefined, over).then(() => assert.fail("it hangs"));
  return Promise.race([work, hang])
    .catch((cause) => Promise.reject(new Error(`${what} failed`, { cause })))
    .finally(() => over.abort());
}

function setUp(lab: Lab, seed: number) {
  const ledgers = {
    swapped: new Ledger("swapped"),
    edited: new Ledger("edited"),
    run: new Ledger("run"),
  };
  const owned = Array.from({ length: CLIENTS }, (_, index) => new VersionedFile(`own-${index}`));
  const first = contentOf("first", 64);
  const files = {
    ...Object.fromEntries(owned.map(({ name }) => [name, first])),
    ...{ shared: first, swapped: "", edited: "end\n", run: "" },
  };
  const root = lab.folder(files);
  const clients = owned.map((own, index): Client => {
    const connection = new SshConnection({ ...lab.target, sharing: index % 4 !== 0 });
    const fs = forSession(new SshFileSystem({ connection, root }), "soak");
    const random = seeded(`${seed} ${index}`);
    return { connection, fs, root, random, own, ledgers, fileCount: Object.keys(files).length };
  });
  return { root, clients, ledgers, names: Object.keys(files).sort() };
}

async function runClients(lab: Lab, clients: Client[], { seed, operations, cuts }: SoakOptions) {
  const random = seeded(`${seed} cuts`);
  const stride = Math.floor(operations / cuts);
  const cutAt = new Set(Array.from({ length: cuts }, (_, n) => n * stride + random(stride)));
  const verdicts = { done: 0, "not done": 0, unknown: 0 };
  const memoryMb: number[] = [];
  let begun = 0;
  const work = async (client: Client) => {
    while (begun < operations) {
      const number = begun++;
      // Counting bytes puts the cut inside a request, a reply or a login.
      if (cutAt.has(number)) lab.relay.cutAfter(1 + random(4000), random(2) ? "up" : "down");
      const [name, operation] = MIX[client.random(MIX.length)] ?? assert.fail();
      const outcome = operation(client, `t${number}`).catch(verdictOf);
      verdicts[(await withoutHanging(`${name} t${number}`, outcome)) ?? "done"]++;
      if ((number + 1) % Math.floor(operations / 5) === 0) memoryMb.push(liveMegabytes());
    }
  };
  await Promise.all(clients.map(work)).finally(() => {
    begun = operations;
  });
  return { verdicts, memoryMb };
}

/** Runs mixed operations from eight clients while the link is cut, and throws if a promise is broken. */
export async function soak(options: SoakOptions): Promise<SoakReport> {
  const lab = await startLab({ roundTripMs: 2 });
  const { root, clients, ledgers, names } = setUp(lab, options.seed);
  const closeAll = () => Promise.all(clients.map(({ connection }) => connection.close()));
  try {
    const { verdicts, memoryMb } = await runClients(lab, clients, options);
    await withoutHanging("closing", closeAll());
    for (let tries = 0; tries < 150 && lab.processes().length > 0; tries++) await delay(200);
    assert.deepEqual(lab.processes(), [], "processes were left on the host");
    assert.deepEqual(readdirSync(root).sort(), names, "files were left on the host");

    const onDisk = (name: string) => readFileSync(join(root, name));
    tokenOf(onDisk("shared"));
    for (const { own } of clients) own.check(onDisk(own.name));
    for (const ledger of Object.values(ledgers)) ledger.check(`${onDisk(ledger.file)}`);
    const growth = (memoryMb.at(-1) ?? 0) - Math.max(...memoryMb.slice(0, 2));
    assert.ok(growth < MAX_GROWTH_MB, `memory grew: ${memoryMb.join(", ")} MB`);
    return { verdicts, logins: lab.logins().accepted, memoryMb };
  } finally {
    await closeAll();
    await lab.stop();
  }
}

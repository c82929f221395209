import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Lab, type LabOptions, startLab } from "@champ/test-lab";
import type { Contender } from "./contender";
import type { Goal } from "./goals";
import { type Race, type RaceOptions, race } from "./race";

const FULL = { budgetMs: 400, patienceMs: 2500 };
const QUICK = { budgetMs: 100, patienceMs: 300 };

export const EVERY_ROUND_TRIP = [0, 10, 40, 150];

/** A lab host, and what clients need to use it. All of it goes when the group ends. */
export interface Site {
  lab: Lab;
  /** A folder on the host that belongs to its account. It is also a path on this machine. */
  root: string;
  /** The client's side: its files, and the `HOME` of every program that is started. */
  scratch: string;
  env: Record<string, string>;
  defer(close: () => unknown): void;
}

export interface Bench extends Site {
  race(title: string, contenders: Contender[], options?: Partial<RaceOptions>): Promise<Race>;
  /** The round trips of this run. */
  roundTrips: readonly number[];
  /** A tenth of it in a quick run. */
  size(full: number): number;
  /** The same bench on one more host. */
  another(options: LabOptions): Promise<Bench>;
}

export interface Group {
  name: string;
  roundTrips: readonly number[];
  /** What the columns of its table are. Default: the round trips. */
  columns?: "contenders";
  run(bench: Bench): Promise<Goal[]>;
}

export interface Settings {
  quick: boolean;
  onRace?(title: string): void;
  /** In place of each group's own. */
  roundTrips?: readonly number[];
}

export interface GroupResult {
  group: Group;
  races: Race[];
  goals: Goal[];
}

export async function runGroup(group: Group, settings: Settings): Promise<GroupResult> {
  const { quick } = settings;
  const usual = group.roundTrips.filter((ms) => !quick || ms === 0 || ms === 40);
  const roundTrips = settings.roundTrips ?? usual;
  const races: Race[] = [];
  const closers: (() => unknown)[] = [];
  const defer = (close: () => unknown) => void closers.unshift(close);

  async function open(options: LabOptions): Promise<Bench> {
    const scratch = mkdtempSync(join(tmpdir(), "champ-bench-"));
    defer(() => rmSync(scratch, { recursive: true, force: true }));
    const lab = await startLab({ server: "openssh", roundTripMs: 0, sftp: true, ...options });
    defer(() => lab.stop());
    return {
      ...{ lab, scratch, defer, roundTrips },
      root: lab.folder(),
      // Nothing else is inherited, so no program finds a person's settings, agent or telemetry.
      env: { HOME: scratch, PATH: process.env.PATH ?? "" },
      size: (full) => (quick ? full / 10 : full),
      another: open,
      async race(title, contenders, own) {
        settings.onRace?.(title);
        const options = { ...FULL, roundTrips, ...own, ...(quick && QUICK) };
        const result = await race(lab.relay, title, contenders, options);
        races.push(result);
        return result;
      },
    };
  }

  try {
    const goals = await group.run(await open({}));
    return { group, races, goals: goals.filter(({ measured }) => measured !== undefined) };
  } finally {
    for (const close of closers) await close();
  }
}

import type { Contender } from "./contender";

const ROUNDS = 25;
const HUNG_MS = 60_000;

export interface Link {
  roundTripMs: number;
  readonly bytes: { up: number; down: number };
}

export interface Effort {
  /** A contender's samples stop once they have taken this long... */
  budgetMs: number;
  /** ...except that it gets three, unless even that takes longer than this. */
  patienceMs: number;
}

export interface RaceOptions extends Effort {
  roundTrips: readonly number[];
  /** Puts things back before each sample, untimed. */
  before?: () => unknown;
  /** Skips the untimed first run, for work so long that warming up is lost in it. */
  cold?: boolean;
}

interface Sample {
  ms: number;
  wireBytes: number;
  peakBytes?: number;
  stopped?: boolean;
}

/** Medians, except for `peakBytes`, which is the highest seen. */
export interface Timing extends Sample {
  contender: string;
  roundTripMs: number;
  samples: number;
}

export interface Race {
  title: string;
  timings: Timing[];
  /** A contender that failed or gave a wrong result has no timings. */
  failures: { contender: string; message: string }[];
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

function summarise(samples: Sample[]) {
  return {
    ms: median(samples.map(({ ms }) => ms)),
    wireBytes: median(samples.map(({ wireBytes }) => wireBytes)),
    peakBytes: Math.max(...samples.map(({ peakBytes = 0 }) => peakBytes)) || undefined,
    stopped: samples.some(({ stopped }) => stopped),
    samples: samples.length,
  };
}

/** A slow contender sits rounds out, so that its few samples still span the others' many. */
function isDue(samples: Sample[], round: number, { budgetMs, patienceMs }: Effort): boolean {
  if (samples.some(({ stopped }) => stopped)) return false;
  const spent = samples.reduce((sum, { ms }) => sum + ms, 0);
  const progress = round / ROUNDS;
  return spent <= budgetMs * progress || (samples.length < 3 * progress && spent < patienceMs);
}

function unlessHung<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No result in ${HUNG_MS} ms.`)), HUNG_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Times the contenders in turn, round after round, at each round trip. */
export async function race(
  link: Link,
  title: string,
  contenders: readonly Contender[],
  options: RaceOptions,
): Promise<Race> {
  const failures: Race["failures"] = [];
  const hasFailed = (name: string) => failures.some(({ contender }) => contender === name);
  const carried = () => link.bytes.up + link.bytes.down;

  async function sample({ name, run }: Contender): Promise<Sample[]> {
    try {
      await options.before?.();
      const bytes = carried();
      const start = performance.now();
      const check = await unlessHung(run());
      const measured = { ms: performance.now() - start, wireBytes: carried() - bytes };
      return [{ ...measured, ...(await check()) }];
    } catch (error) {
      failures.push({ contender: name, message: String(error).slice(0, 600) });
      return [];
    }
  }

  link.roundTripMs = 0;
  if (!options.cold) for (const each of contenders) await sample(each);
  const timings: Timing[] = [];
  for (const roundTripMs of options.roundTrips) {
    link.roundTripMs = roundTripMs;
    const field = contenders
      .filter(({ onlyAt }) => onlyAt?.includes(roundTripMs) ?? true)
      .map((each) => ({ each, samples: [] as Sample[] }));
    for (let round = 0; round < ROUNDS; round++) {
      // Reversing the order keeps any one from always paying for what another leaves behind.
      for (const { each, samples } of round % 2 ? field.toReversed() : field) {
        if (hasFailed(each.name) || !isDue(samples, round, options)) continue;
        samples.push(...(await sample(each)));
      }
    }
    for (const { each, samples } of field) {
      timings.push({ contender: each.name, roundTripMs, ...summarise(samples) });
    }
  }
  link.roundTripMs = 0;
  return { title, timings: timings.filter(({ contender }) => !hasFailed(contender)), failures };
}

export function timing({ timings }: Race, contender: string, roundTripMs: number) {
  return timings.find((each) => each.contender === contender && each.roundTripMs === roundTripMs);
}

export const OURS = "Champ Remote";

/** What a contender knows better than the harness's clock. */
export interface Figures {
  ms?: number;
  peakBytes?: number;
  /** It was stopped unfinished, so its true time is longer. */
  stopped?: boolean;
}

export interface Contender {
  name: string;
  /** For one too slow to run everywhere: the only round trips that it runs at. */
  onlyAt?: readonly number[];
  /** Does the timed work. The function it gives is not timed, and throws if the work was wrong. */
  run(): Promise<() => Promise<Figures | undefined>>;
}

/** One way to do a job. There is no way to make one without saying how its result is checked. */
export function contender<Result>(
  name: string,
  run: () => Promise<Result>,
  check: (result: Result) => unknown,
  figures?: (result: Result) => Figures,
): Contender {
  return {
    name,
    async run() {
      const result = await run();
      return async () => {
        await check(result);
        return figures?.(result);
      };
    },
  };
}

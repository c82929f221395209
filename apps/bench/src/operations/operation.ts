import type { Interfaces } from "../clients/every-interface";
import type { hostFiles } from "../fixtures/host-files";
import type { Contender } from "../harness/contender";
import type { Site } from "../harness/group";

export interface Stage {
  site: Site;
  via: Interfaces;
  host: ReturnType<typeof hostFiles>;
}

export interface Job {
  title: string;
  contenders: Contender[];
  before?: () => unknown;
}

/** Sets up one job of this size, in entries, matches or bytes, for every interface that offers it. */
export type Operation = (stage: Stage, amount: number) => Job;

export interface CommandOptions {
  /** Absolute, `~/...`, or relative to the remote home, which is the default. */
  cwd?: string;
  /** Added to the command's environment. Values appear in no process's arguments. */
  env?: Readonly<Record<string, string>>;
  signal?: AbortSignal;
}

export interface OutputChunk {
  stream: "stdout" | "stderr";
  /** Exact bytes. A chunk may end in the middle of a character. */
  data: Buffer;
}

export interface ExecOptions extends CommandOptions {
  /** Without it, the command reads end of file. */
  stdin?: string | Uint8Array | AsyncIterable<Uint8Array>;
  /** Counts from when the command is sent, so not logging in or queueing. Default: none. */
  timeoutMs?: number;
  /** Gets all output as it arrives. Return a promise to hold the command back until it settles. */
  onOutput?: (chunk: OutputChunk) => unknown;
  /**
   * How much of each stream the result keeps. Past it, the head and tail stand around a
   * `[truncated N bytes]` line. Default: 16 MiB.
   */
  maxOutputBytes?: number;
}

export type ExecOutcome = "exited" | "signalled" | "timed-out" | "cancelled" | "lost";

export interface ExecResult {
  /** `lost`: the link broke, and the command may have done all, some or none of its work. */
  outcome: ExecOutcome;
  /** The status when `exited`, 128 plus the signal's number when `signalled`, else `null`. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** How many bytes `maxOutputBytes` left out of each stream. */
  truncatedBytes: { stdout: number; stderr: number };
  /** True when the command was cut short and the host did not confirm that it is dead. */
  mayBeRunning: boolean;
}

export interface Job {
  id: string;
  command: string;
  cwd: string;
  /** `lost`: its processes are gone and no status was recorded, as after a reboot. */
  state: "running" | "exited" | "stopped" | "lost";
  exitCode: number | null;
  startedAt: Date;
  /** All that it has printed so far, both streams together. */
  outputBytes: number;
}

export interface JobOutput {
  job: Job;
  data: Buffer;
  /** Where `data` starts. It is past the offset asked for when older output has been dropped. */
  offset: number;
  /** Pass it as `offset` to go on. */
  nextOffset: number;
}

export interface JobOutputOptions {
  /** A byte offset; a negative one counts from the end. Default: 0. */
  offset?: number;
  /** Default: 64 KiB. */
  maxBytes?: number;
  signal?: AbortSignal;
}

/** Commands that outlive the connection and the client. Their records stay on the host. */
export interface Jobs {
  start(command: string, options?: CommandOptions): Promise<Job>;
  /** Oldest first. */
  list(options?: { signal?: AbortSignal }): Promise<Job[]>;
  status(id: string, options?: { signal?: AbortSignal }): Promise<Job>;
  output(id: string, options?: JobOutputOptions): Promise<JobOutput>;
  /** Ends its whole process tree. A job that has already ended keeps its state and status. */
  stop(id: string, options?: { signal?: AbortSignal }): Promise<Job>;
}

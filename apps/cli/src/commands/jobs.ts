import { setTimeout } from "node:timers/promises";
import type { Job } from "@champ/remote-shell";
import type { Command } from "commander";
import { visibleLine } from "../basics";
import { minute, table } from "../output/format";
import { stdout } from "../output/streams";
import { wholeNumber } from "../program/arguments";
import { define, sudoOption } from "../program/command";
import { type RunOptions, takesCommandLine, toCommandLine } from "../program/command-line";
import { EXIT } from "../session/failure";
import type { Session } from "../session/session";

const POLL_MS = 500;
const PAGE_BYTES = 1024 * 1024;

interface OutputOptions {
  follow?: boolean;
  offset?: number;
}

export function jobs(program: Command): void {
  const parent = program
    .command("jobs")
    .description("Start, list, follow and stop background commands");
  parent.addHelpText(
    "after",
    "\nExamples:\n  champ-remote jobs start web -- make\n  champ-remote jobs web",
  );
  const onHost = (command: Command) => command.argument("<host>").addOption(sudoOption());
  const onJob = (name: string) => onHost(parent.command(name)).argument("<id>");

  define<[string]>(
    onHost(parent.command("list", { isDefault: true })).description("List a host's jobs"),
    {
      examples: ["jobs web"],
      async run(session, [host]) {
        const all = await (await session.shell(host)).jobs.list({ signal: session.signal });
        await session.print(all, () => describe(all));
        return 0;
      },
    },
  );

  const start = takesCommandLine(parent.command("start"));
  define<[string, string[]], RunOptions>(
    start.description("Start a command that outlives the connection, and print its id"),
    {
      examples: ["jobs start web --cwd /srv/app -- npm run build"],
      async run(session, [host, words], { cwd, env }) {
        const shell = await session.shell(host);
        const job = await shell.jobs.start(toCommandLine(words), {
          cwd,
          env,
          signal: session.signal,
        });
        await session.print(job, () => [visibleLine(job.id)]);
        return 0;
      },
    },
  );

  const summaries = { status: "Show one job", stop: "End a job and all that it started" };
  for (const action of ["status", "stop"] as const) {
    define<[string, string]>(onJob(action).description(summaries[action]), {
      examples: [`jobs ${action} web ID`],
      async run(session, [host, id]) {
        const job = await (await session.shell(host)).jobs[action](id, { signal: session.signal });
        await session.print(job, () => describe([job]));
        return 0;
      },
    });
  }

  const output = onJob("output")
    .description("Print what a job has printed")
    .option(
      "-f, --follow",
      "go on until it ends, and exit with its status; Ctrl-C leaves it running",
    )
    .option("--offset <bytes>", "start here", wholeNumber);
  define(output, { examples: ["jobs output web ID --follow"], run: printOutput });
}

async function printOutput(
  session: Session,
  [host, id]: [string, string],
  { follow, offset = 0 }: OutputOptions,
) {
  const { signal } = session;
  const shell = await session.shell(host);
  const decoder = new TextDecoder();
  let end: number | undefined;
  for (let at = offset; ; ) {
    const page = await shell.jobs.output(id, { offset: at, maxBytes: PAGE_BYTES, signal });
    const { job, data } = page;
    if (page.offset > at) session.warn(`${page.offset - at} bytes of older output were dropped.`);
    if (session.options.json)
      await session.print({ ...page, data: decoder.decode(data, { stream: true }) });
    else await stdout.write(data);
    at = page.nextOffset;
    // Without --follow, a job that prints faster than we read must not keep us for ever.
    end = follow ? job.outputBytes : (end ?? job.outputBytes);
    if (at < end && data.length > 0) continue;
    if (!follow) return 0;
    if (job.state !== "running") return job.exitCode ?? EXIT.failed;
    await setTimeout(POLL_MS, undefined, { signal });
  }
}

function describe(all: readonly Job[]): string[] {
  const rows = all.map(({ id, state, exitCode, startedAt, command }) =>
    [id, state === "exited" ? `exited ${exitCode}` : state, minute(startedAt), command].map(
      visibleLine,
    ),
  );
  return rows.length > 0 ? table([["ID", "STATE", "STARTED", "COMMAND"], ...rows]) : [];
}

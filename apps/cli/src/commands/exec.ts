import type { ExecResult, OutputChunk } from "@champ/remote-shell";
import type { Command } from "commander";
import { stderr, stdout } from "../output/streams";
import { wholeNumber } from "../program/arguments";
import { define } from "../program/command";
import { type RunOptions, takesCommandLine, toCommandLine } from "../program/command-line";
import { EXIT } from "../session/failure";
import { commandInput } from "../session/standard-input";

interface Options extends RunOptions {
  timeout?: number;
  stdin: boolean;
}

export function exec(program: Command): void {
  const command = takesCommandLine(program.command("exec"))
    .description("Run a command, and exit with its status")
    .option("--timeout <ms>", "kill it after this long, and exit with 124", wholeNumber)
    .option("-n, --no-stdin", "do not pass standard input on");
  define<[string, string[]], Options>(command, {
    examples: [
      "exec web -- systemctl status nginx",
      "exec web --cwd /srv/app --timeout 60000 -- 'npm ci && npm test'",
      "champ-remote exec db -- psql app < schema.sql",
    ],
    failsWith: EXIT.connection,
    async run(session, [host, words], { cwd, env, timeout, stdin }) {
      const shell = await session.shell(host);
      const unwritable = new AbortController();
      const onOutput = ({ stream, data }: OutputChunk) =>
        (stream === "stdout" ? stdout : stderr)
          .write(data)
          .catch((error) => unwritable.abort(error));
      const result = await shell.exec(toCommandLine(words), {
        cwd,
        env,
        timeoutMs: timeout || undefined,
        stdin: stdin ? await commandInput() : undefined,
        signal: AbortSignal.any([session.signal, unwritable.signal]),
        ...(!session.options.json && { onOutput, maxOutputBytes: 1024 }),
      });
      await session.print(result);
      const warning = warningFor(result, timeout);
      if (warning) session.warn(warning);
      unwritable.signal.throwIfAborted();
      return result.outcome === "timed-out" ? EXIT.timedOut : (result.exitCode ?? EXIT.connection);
    },
  });
}

function warningFor({ outcome, mayBeRunning }: ExecResult, timeout?: number): string {
  return [
    outcome === "timed-out" && `Timed out after ${timeout} ms.`,
    outcome === "lost" && "The connection was lost, so the command's outcome is unknown.",
    mayBeRunning && "The command may still be running.",
  ]
    .filter(Boolean)
    .join(" ");
}

import type { Command } from "commander";
import { visibleLine } from "../basics";
import { table } from "../output/format";
import { stdout } from "../output/streams";
import { define, sudoOption } from "../program/command";
import { EXIT } from "../session/failure";

const MARKS = { ok: ["green", "ok  "], note: ["yellow", "note"], failed: ["red", "FAIL"] } as const;

export function doctor(program: Command): void {
  const command = program
    .command("doctor")
    .description("Check a host, and say how to mend what is wrong")
    .argument("<host>")
    .addOption(sudoOption());
  define<[string]>(command, {
    examples: ["doctor web", "doctor deploy@web1.example.com --sudo"],
    async run(session, [host]) {
      const findings = await (await import("../hosts/diagnosis")).diagnose(session, host);
      await session.print(findings, () => {
        const rows = table(
          findings.map(({ check, found }) => [check, visibleLine(found.replaceAll("\n", " "))]),
        );
        return findings.flatMap(({ status, remedy }, at) => [
          `${stdout.paint(MARKS[status][0], MARKS[status][1])}  ${rows[at]}`,
          ...(remedy ? [`      ${visibleLine(remedy)}`] : []),
        ]);
      });
      return findings.some(({ status }) => status === "failed") ? EXIT.failed : 0;
    },
  });
}

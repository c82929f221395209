import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { available } from "@champ/test-lab";
import { afterAll, expect, test } from "vitest";
import { terminalArguments } from "../src/terminal/arguments";

const NAME = "-a'b\"\\c!d $(e) `f` %s é\n";
const home = realpathSync(mkdtempSync(join(tmpdir(), "champ-terminal-")));
afterAll(() => rmSync(home, { recursive: true }));
mkdirSync(join(home, NAME));
writeFileSync(join(home, "shell"), "#!/bin/sh\npwd -P\n", { mode: 0o755 });

for (const shell of ["sh", "zsh", "fish", "tcsh"]) {
  const installed = available(
    shell,
    spawnSync(shell, ["-c", "exit 0"], { env: { PATH: process.env.PATH, HOME: home } }).status ===
      0,
  );
  test.runIf(installed)(
    `a terminal starts in a folder of any name when logins use ${shell}`,
    () => {
      const env = { PATH: process.env.PATH, HOME: home, SHELL: join(home, "shell") };
      for (const folder of [`~/${NAME}`, join(home, NAME)]) {
        const command = terminalArguments({ host: "web" }, folder).at(-1);
        const output = execFileSync(shell, ["-c", command], { cwd: home, env, encoding: "utf8" });
        expect(output).toBe(`${join(home, NAME)}\n`);
      }
    },
  );
}

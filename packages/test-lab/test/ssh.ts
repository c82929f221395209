import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { buffer, text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startLab } from "../src/index";

export async function labForTest(options) {
  const lab = await startLab(options);
  onTestFinished(() => lab.stop());
  return lab;
}

/** Runs the system's ssh. `answers` maps a part of each prompt to what is typed there. */
export async function ssh(lab, command, { input = "", answers = {}, flags = [] } = {}) {
  const askpass = `${lab.folder()}/askpass`;
  const cases = Object.entries(answers).map(
    ([prompt, answer]) => `*'${prompt}'*) echo ${answer};;`,
  );
  writeFileSync(askpass, `#!/bin/sh\ncase $1 in ${cases.join(" ")} *) echo no;; esac\n`, {
    mode: 0o755,
  });
  const child = spawn("ssh", ["-F", lab.target.configFile, ...flags, lab.target.host, command], {
    env: { PATH: process.env.PATH, SSH_ASKPASS: askpass, SSH_ASKPASS_REQUIRE: "force" },
  });
  child.stdin.on("error", () => {}).end(input);
  const [bytes, stderr, [status]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { bytes, stdout: bytes.toString(), stderr, status };
}

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { bundleScript } from "@champ/test-lab";
import { expect, test } from "vitest";

async function runDemo(before: string, env = {}) {
  const script = await bundleScript(`${before}; await import("./apps/demo/src/main");`);
  return promisify(execFile)(process.execPath, [script], {
    // The embedded server needs ssh2, which the bundle's own folder does not lead to.
    env: { ...process.env, NODE_PATH: `${import.meta.dirname}/../node_modules`, ...env },
  });
}

test.for([
  ["the default", {}],
  ["the embedded", { CHAMP_LAB_SERVER: "embedded" }],
])("the demo mends the build on %s server, and says what to try next", async ([, env]) => {
  const { stdout } = await runDemo("", env);
  expect(stdout).toMatch(
    /Build failed.*Approve\?.*\+pages_dir=pages.*Built public.*Done in \d+ ms.*exec HOST.*mcp HOST:PATH/s,
  );
});

test("the demo fails when a step does not do what it should", async () => {
  const breakBuild = `import { PROJECT } from "./apps/demo/src/project"; PROJECT["build.sh"] = "exit 0"`;
  await expect(runDemo(breakBuild)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Step 2 went wrong"),
  });
});

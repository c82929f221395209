import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));
if (!existsSync(MAIN))
  throw new Error("These tests run the built program: run `pnpm build` first.");

const root = realpathSync(mkdtempSync(join(tmpdir(), "champ-cli-")));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(root, "s-"));

/** A user with a home of their own, so that no real hosts file or audit log is touched. */
export function userOf(lab) {
  const home = scratch();
  const env = { PATH: process.env.PATH, HOME: home, CHAMP_REMOTE_PERSIST: "0" };
  const argv = (args) => [MAIN, "-F", lab.target.configFile, ...args];

  function start(args, options = {}) {
    // Detached, it has no terminal to prompt on, even when the tests do.
    const child = spawn(process.execPath, argv(args), {
      cwd: options.cwd ?? home,
      env: { ...env, ...options.env },
      detached: true,
    });
    const [out, err] = [[], []];
    child.stdin.on("error", () => {});
    child.stdout.on("data", (chunk) => out.push(chunk));
    child.stderr.on("data", (chunk) => err.push(chunk));
    const output = () => Buffer.concat(out).toString();
    const result = once(child, "close").then(([code]) => ({
      code,
      bytes: Buffer.concat(out),
      stdout: output(),
      stderr: Buffer.concat(err).toString(),
    }));
    return { child, output, result };
  }

  function run(args, options = {}) {
    const { child, result } = start(args, options);
    child.stdin.end(options.input);
    return result;
  }

  const json = async (args, options) =>
    JSON.parse((await run(["--json", ...args], options)).stdout);
  return {
    home,
    env,
    argv,
    start,
    run,
    json,
    host: lab.target.host,
    at: (path) => `${lab.target.host}:${path}`,
  };
}

export const isRunning = (lab, text) =>
  lab.processes().some(({ command }) => command.includes(text));

export type User = ReturnType<typeof userOf>;

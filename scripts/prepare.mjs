// npm runs this when it installs the repository from a git URL. It knows nothing of the workspace,
// so pnpm has to build the CLI that the root package's `bin` points at.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const underPnpm = process.env.npm_config_user_agent?.startsWith("pnpm/");
if (!underPnpm && !existsSync("apps/cli/dist/main.js")) {
  const pnpm = `npx -y ${JSON.parse(readFileSync("package.json", "utf8")).packageManager}`;
  // A global install would otherwise make npx and pnpm act globally too.
  const env = { ...process.env, npm_config_global: "false", npm_config_user_agent: undefined };
  const run = (command) => execSync(`${pnpm} ${command}`, { env, stdio: "inherit" });
  run(
    "install --frozen-lockfile --config.confirmModulesPurge=false --filter champ-remote... --filter .",
  );
  run("--filter champ-remote run build");
}

import { spawnSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import { decodeName } from "../../src/text/names";

const COMMON = "--no-config --hidden --sort=path --glob=!.git --no-ignore-global --no-ignore-dot";

type Data = { text?: string; bytes?: string };

/** Ripgrep's own answer, as `path:line:text` for a match and `path-line-text` for context. */
export function ripgrep(cwd: string, args: string[]): string[] | "invalid" {
  const { status, stdout } = spawnSync(rgPath, [...COMMON.split(" "), "--json", ...args, "."], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status === 2) return "invalid";
  const bytes = (data: Data) => Buffer.from(data.bytes ?? "", "base64");
  const messages = stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  return messages
    .filter(({ type }) => type === "match" || type === "context")
    .map(({ type, data }) => {
      const path = (data.path.text ?? decodeName(bytes(data.path))).slice(2);
      const line = (data.lines.text ?? bytes(data.lines).toString("latin1")).replace(/\r?\n$/, "");
      return [path, data.line_number, line].join(type === "match" ? ":" : "-");
    });
}

export function ripgrepFiles(cwd: string, args: string[]): string[] {
  const { stdout } = spawnSync(rgPath, [...COMMON.split(" "), "--files", "-0", ...args], { cwd });
  return decodeName(stdout).split("\0").slice(0, -1);
}

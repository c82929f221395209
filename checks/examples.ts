import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { repository } from "./consumer";

/** Every block in the project's Markdown whose fence has this label. */
export function examples(label) {
  const pages = `${execFileSync("git", ["ls-files", "*.md"], { cwd: repository })}`.split("\n");
  const fenced = new RegExp(`^\`{3}${label}\n([^]*?)^\`{3}$`, "gm");
  return pages.filter(Boolean).flatMap((page) => {
    const text = readFileSync(join(repository, page), "utf8");
    return Array.from(text.matchAll(fenced), (match) => {
      const line = text.slice(0, match.index).split("\n").length;
      return {
        place: `${page}:${line}`,
        name: `${page.replace(/\W/g, "-")}-${line}`,
        code: match[1],
      };
    });
  });
}

/** An environment in which `ssh myserver` reaches the lab, and the user's own files are out of reach. */
export function asMyServer(lab) {
  const { host, configFile } = lab.target;
  const ssh = `${execFileSync("sh", ["-c", "command -v ssh"])}`.trim();
  const home = lab.folder({
    ".ssh/config": readFileSync(configFile, "utf8").replace(`Host ${host}`, "Host myserver"),
    // ssh finds its config through the password database, not HOME.
    "bin/ssh": `#!/bin/sh\nexec ${ssh} -F "\${0%/bin/ssh}/.ssh/config" "$@"\n`,
  });
  chmodSync(join(home, "bin/ssh"), 0o755);
  return {
    HOME: home,
    CHAMP_REMOTE_PERSIST: "0",
    PATH: `${join(home, "bin")}${delimiter}${process.env.PATH}`,
  };
}

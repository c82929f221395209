import { findProgram, program, quote } from "./machine.js";
import type { Site } from "./site.js";
import { hostPath } from "./tools.js";

export interface Login {
  readonly env: Readonly<Record<string, string> & { SHELL: string; PATH: string }>;
  /** For a server that cannot set up a session itself: a script to force in place of a command. */
  readonly script: string;
}

function writeNoise(site: Site, profile: string[]) {
  const print = "printf 'Welcome to the lab'; printf 'You have no mail' >&2";
  for (const name of [".bashrc", ".zshenv"]) site.write(`home/${name}`, [print, "read -r answer"]);
  profile.push(print, "read -r answer");
  site.write("home/.config/fish/config.fish", [print, "read -l answer"]);
  site.write("home/.tcshrc", [`sh -c "${print}"`, 'set answer = "$<"']);
}

/** Prepares what a session starts in: its shell, environment and login scripts. */
export function prepareLogin(site: Site): Login {
  const { loginShell, tools = "system", sh, without, noisyLogin } = site.options;
  const fallback = (tools !== "busybox" && findProgram("bash")) || "/bin/sh";
  const PATH = hostPath(site);
  const env = {
    HOME: site.home,
    SHELL: loginShell ? program(loginShell) : tools === "busybox" ? site.path("bin/ash") : fallback,
    PATH,
    USER: site.username,
    LOGNAME: site.username,
    CHAMP_LAB: site.folder,
  };
  // Without a namespace the machine's /etc/profile runs, and sets its own PATH.
  const profile =
    !site.isolated && (tools !== "system" || sh || without) ? [`PATH=${quote(PATH)}`] : [];
  if (noisyLogin) writeNoise(site, profile);
  if (profile.length > 0) site.write("home/.profile", profile);
  site.own(site.home);
  const script = site.write(
    "session",
    [
      "#!/bin/sh",
      ...Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`),
      'cd "$HOME" || exit',
      'set -- "${SSH_ORIGINAL_COMMAND-}"',
      // bash reads .bashrc for a remote command only when it is the outermost shell.
      "unset SSH_ORIGINAL_COMMAND SHLVL OLDPWD",
      '[ -n "$1" ] || exec "$SHELL" -l',
      'exec "$SHELL" -c "$1"',
    ],
    0o755,
  );
  return { env, script };
}

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { program, quote } from "../machine";
import { makeKey, type ServerKind } from "./server";

const SFTP_SERVERS = ["/usr/lib/openssh", "/usr/libexec/openssh", "/usr/libexec", "/usr/lib/ssh"];

let version: number | undefined;

/** From 9.8, sshd shuts out an address that fails to log in, and every test has the same one. */
function hasPenalties(): boolean {
  if (version === undefined) {
    // Releases without -V print their version in the usage message.
    const said = spawnSync(program("sshd"), ["-V"]).stderr.toString();
    const [, major, minor] = /OpenSSH_(\d+)\.(\d+)/.exec(said) ?? [];
    version = Number(major) * 100 + Number(minor);
  }
  return version >= 908;
}

export const openssh: ServerKind = {
  forcesScript: (site) => !site.isolated,
  makeHostKey: makeKey,
  async command(site, login, port) {
    const { auth = "key", maxSessions = 10, sftp } = site.options;
    const byKey = auth.endsWith("key");
    const flag = (on: boolean) => (on ? "yes" : "no");
    // The user's own shell starts a forced script. With this home it finds no start-up files.
    const variables = this.forcesScript(site) ? { HOME: site.folder } : login.env;
    const env = Object.entries(variables).map(([name, value]) => `"${name}=${value}"`);
    const sftpServer = SFTP_SERVERS.map((folder) => `${folder}/sftp-server`).find(existsSync);
    const config = site.write("sshd_config", [
      `ListenAddress 127.0.0.1:${port}`,
      `HostKey "${site.path("host_key")}"`,
      `AuthorizedKeysFile "${site.path("authorized_keys")}"`,
      `AllowUsers ${site.username}`,
      "PermitRootLogin no",
      "PidFile none",
      "LogLevel VERBOSE",
      "StrictModes no",
      "PermitUserRC no",
      "PrintMotd no",
      "PrintLastLog no",
      "MaxStartups 200",
      // The post-quantum default costs several times the CPU for each login.
      "KexAlgorithms curve25519-sha256",
      // Any lab can be another's jump host.
      "AllowTcpForwarding local",
      "PermitOpen 127.0.0.1:*",
      `MaxSessions ${maxSessions}`,
      `UsePAM ${flag(!byKey)}`,
      `PubkeyAuthentication ${flag(byKey)}`,
      `PasswordAuthentication ${flag(auth === "password")}`,
      `KbdInteractiveAuthentication ${flag(!byKey && auth !== "password")}`,
      `SetEnv ${env.join(" ")}`,
      ...(this.forcesScript(site) ? [`ForceCommand exec ${quote(login.script)}`] : []),
      ...(sftp ? [`Subsystem sftp ${sftpServer}`] : []),
      ...(hasPenalties() ? ["PerSourcePenalties no"] : []),
    ]);
    return [program("sshd"), "-D", "-e", "-f", config];
  },
  log: {
    listening: /Server listening/,
    accepted: /^Accepted \S+ for /gm,
    failedPassword: /^Failed (password|keyboard-interactive)/gm,
  },
};

import { readFileSync } from "node:fs";
import { program, quote, run } from "../machine";
import type { ServerKind } from "./server";

export const dropbear: ServerKind = {
  forcesScript: () => true,
  async makeHostKey(path) {
    const report = await run("dropbearkey", "-t", "ed25519", "-f", path);
    const key = /^ssh-ed25519 \S+/m.exec(report);
    if (!key) throw new Error(`dropbearkey printed no public key:\n${report}`);
    return key[0];
  },
  async command(site, login, port) {
    const byPassword = site.options.auth === "password";
    if (!byPassword) {
      site.write("home/.ssh/authorized_keys", [readFileSync(site.path("authorized_keys"), "utf8")]);
      site.own(site.path("home/.ssh"));
    }
    return [
      ...[program("dropbear"), "-F", "-E", "-m", "-w", "-k", ...(byPassword ? [] : ["-s"])],
      ...["-p", `127.0.0.1:${port}`, "-r", site.path("host_key"), "-P", site.path("dropbear.pid")],
      ...["-c", `exec ${quote(login.script)}`],
    ];
  },
  log: {
    listening: /Not backgrounding/,
    accepted: /auth succeeded for /g,
    failedPassword: /Bad password attempt/g,
  },
};

import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type LabOptions, startLab } from "@champ/test-lab";
import { expect, test } from "vitest";

import { editor, hostNames, lab, secrets, undo } from "../session";

test("a forgotten password is asked for, and a changed host key is an error", async () => {
  await editor.command("champRemote.forgetPassword");
  const tested = editor.command("champRemote.testConnection");
  await editor.answer("Password for", lab.secrets.password);
  await tested;
  await editor.notice("answers in");

  await lab.changeHostKey();
  await editor.command("champRemote.disconnect");
  await editor.row("Web").getByText("disconnected").waitFor();
  await editor.command("champRemote.testConnection");
  await editor.notice("host key");
  await editor.row("Web").getByText("disconnected").waitFor();
  await editor.command("notifications.showList");
  await editor.screenshot("error");
});

test("a host can be removed", async () => {
  const removed = editor.command("champRemote.removeHost");
  await editor.press("Remove");
  await removed;
  await expect.poll(hostNames).toEqual([]);
});

async function startHost(name: string, options: LabOptions) {
  const host = await startLab({ server: "openssh", ...options });
  undo.push(() => host.stop());
  const { host: alias, configFile } = host.target;
  return Object.assign(host, {
    entry: { name, host: alias, ssh_config: configFile, allow_sudo: true },
  });
}

test("a passphrase, a one-time code and a sudo password are asked for, and files cross hosts", async () => {
  const keyed = await startHost("keyed", { auth: "encrypted-key", sudo: "password" });
  const coded = await startHost("coded", { auth: "password-then-code" });
  secrets.push(keyed.secrets.passphrase, keyed.secrets.password, coded.secrets.password);
  await editor.setHosts([keyed.entry, coded.entry]);
  await expect.poll(hostNames).toEqual(["keyed", "coded"]);

  const first = editor.command("champRemote.testConnection", "keyed");
  await editor.answer("Key passphrase for", keyed.secrets.passphrase);
  await first;
  const root = editor.tool("remote_terminal_cmd", { host: "keyed", command: "id -u", sudo: true });
  await editor.press("Yes");
  await editor.answer("sudo password for", keyed.secrets.password);
  expect(await root).toEqual({ ok: true, text: "STDOUT:\n0\n\nExit code: 0" });

  const second = editor.command("champRemote.testConnection", "coded");
  await editor.answer("Password for", coded.secrets.password);
  await editor.quickInput.getByText("Question from").waitFor();
  await editor.screenshot("code");
  await editor.answer("Question from", coded.secrets.code);
  await second;
  await editor.notice("coded (");

  const from = keyed.folder({ "run.sh": "new", "site/a/b.txt": "b" });
  const to = coded.folder({ "run.sh": "old" });
  chmodSync(join(from, "run.sh"), 0o750);
  await editor.run(
    async ({ workspace: { fs }, Uri }, from, to) => {
      await fs.copy(Uri.parse(`${from}/run.sh`), Uri.parse(`${to}/run.sh`), { overwrite: true });
      await fs.rename(Uri.parse(`${from}/site`), Uri.parse(`${to}/site`));
    },
    `champ-remote://keyed${from}`,
    `champ-remote://coded${to}`,
  );
  const arrived = ["run.sh", "site/a/b.txt"].map((name) => readFileSync(join(to, name), "utf8"));
  expect(arrived).toEqual(["new", "b"]);
  expect(statSync(join(to, "run.sh")).mode & 0o777).toBe(0o750);
  expect(readdirSync(from)).toEqual(["run.sh"]);
});

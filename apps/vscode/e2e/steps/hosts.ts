import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

import { editor, hostNames, lab, shop, typeAtEnd } from "../session";

const savedSettings = () => readFileSync(join(editor.home, "data/Machine/settings.json"), "utf8");

async function addHost(name: string) {
  const added = editor.command("champRemote.addHost");
  await editor.answer("user@host", `127.0.0.1:${lab.port}`);
  await editor.answer("will call it", name);
  await editor.quickInput.getByText("As ssh would").click();
  await added;
}

test("an empty view offers to add a host or import one", async () => {
  await editor.page.getByRole("tab", { name: "Remote Hosts" }).click();
  const add = editor.page.locator(".welcome-view").getByRole("button", { name: "Add Host" });
  await add.waitFor();
  await editor.screenshot("welcome");
  await add.click();
  await editor.answer("user@host", `${lab.username}@127.0.0.1:${lab.port}`);
  await editor.answer("will call it", "added");
  await editor.quickInput.getByText("As ssh would").click();
  await expect.poll(hostNames).toEqual(["added"]);
  await editor.command("workbench.action.closeAllEditors");

  mkdirSync(join(editor.home, ".ssh"));
  writeFileSync(join(editor.home, ".ssh/config"), readFileSync(lab.target.configFile));
  const imported = editor.command("champRemote.importHosts");
  await editor.quickInput.getByText(lab.target.host).click();
  await editor.quickInput.getByRole("button", { name: "OK" }).click();
  await imported;
  await expect.poll(hostNames).toEqual(["added", lab.target.host]);
});

test("adding and removing a host keep the comments in the setting", async () => {
  await editor.run(async ({ window: { activeTextEditor: shown } }) => {
    const start = shown.document.positionAt(shown.document.getText().indexOf("[") + 1);
    const entry = '\n// Ask before using.\n{ "name": "noted", "host": "127.0.0.1" },';
    await shown.edit((edit) => edit.insert(start, entry));
    await shown.document.save();
  });
  await expect.poll(hostNames).toContain("noted");
  const removed = editor.command("champRemote.removeHost", "added");
  await editor.press("Remove");
  await removed;
  await addHost("last");
  await expect.poll(hostNames).toEqual(["noted", lab.target.host, "last"]);
  expect(savedSettings()).toContain("// Ask before using.");
  await editor.screenshot("added");
});

test("a host joins unsaved settings, which are left for the person to save", async () => {
  await typeAtEnd("// Not sure yet.");
  await addHost("pending");
  await editor.notice("Save the settings file");
  expect(savedSettings()).not.toContain("Not sure");
  await editor.command("workbench.action.files.saveAll");
  await expect.poll(hostNames).toContain("pending");
  await editor.command("workbench.action.closeAllEditors");
});

test("hosts apply at once, a bad entry hides no other, and nothing connects", async () => {
  const { host, configFile } = lab.target;
  const login = { host, ssh_config: configFile, username: lab.username, auth_method: "password" };
  await editor.setHosts([
    { name: "broken", host, port: "x" },
    { name: "Web", ...login, allowed_paths: [shop] },
  ]);
  await editor.row("Web").getByText("disconnected").waitFor();
  await editor.row("broken").getByText("port").waitFor();
  await editor.screenshot("hosts");
  await editor.row("broken").click();
  const afterCursor = async () => {
    const { text, line } = await editor.active();
    return text?.split("\n")[line];
  };
  await expect.poll(afterCursor).toContain('"broken"');
  await editor.command("workbench.action.closeAllEditors");
  await editor.setHosts([{ name: "Web", ...login, allowed_paths: [shop] }]);
  await editor.row("broken").waitFor({ state: "detached" });
  expect(lab.logins()).toEqual({ accepted: 0, failedPasswords: 0 });
});

test("a new host key is confirmed, and a rejected stored password is asked for again", async () => {
  const stored = editor.command("champRemote.setPassword");
  await editor.answer("Password for", "out of date");
  await stored;
  await editor.row("Web").click();
  expect(await editor.dialog.innerText()).toContain("SHA256:");
  await editor.screenshot("host-key");
  await editor.press("Trust and Connect");
  await editor.quickInput.getByText("That was rejected").waitFor();
  expect(await editor.quickInput.locator(".quick-input-box input").getAttribute("type")).toBe(
    "password",
  );
  await editor.screenshot("password");
  await editor.answer("That was rejected", lab.secrets.password);
  await editor.notice("Remember the password", "Remember");
  await editor.row("app.conf").waitFor();
  expect(lab.logins()).toEqual({ accepted: 1, failedPasswords: 1 });
});

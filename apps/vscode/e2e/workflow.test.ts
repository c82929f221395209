import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { type Lab, startLab } from "@champ/test-lab";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { type Editor, startEditor } from "./editor";
import { PROJECT } from "./project";

const undo: (() => unknown)[] = [];
let lab: Lab;
let editor: Editor;
let shop: string;

const onHost = (name: string) => readFileSync(join(shop, name), "utf8");
const uriOf = (name: string) => `champ-remote://web${shop}/${name}`;
const call = (name: string, input: object) => editor.tool(name, { host: "Web", ...input });
const hostNames = () =>
  editor.run(async (vscode) => {
    const api = await vscode.extensions.getExtension("champ.champ-remote")?.activate();
    return api.hosts().map(({ name }) => name);
  });
const open = (name: string) =>
  editor.run(
    async (vscode, uri) => void (await vscode.window.showTextDocument(vscode.Uri.parse(uri))),
    uriOf(name),
  );

async function typeAtEnd(text: string) {
  await editor.command("workbench.action.focusActiveEditorGroup");
  await editor.run(
    ({ window: { activeTextEditor: shown } }, text) =>
      shown?.edit((edit) =>
        edit.insert(shown.document.positionAt(shown.document.getText().length), text),
      ),
    text,
  );
  await expect.poll(async () => (await editor.active()).dirty).toBe(true);
}

async function approved(name: string, input: object, shown: string) {
  const result = call(name, input);
  expect(await editor.dialog.innerText()).toContain(shown);
  expect(await editor.dialog.innerText()).toContain(`${lab.username}@127.0.0.1:${lab.port}`);
  await editor.screenshot(name);
  await editor.press("Yes");
  return result;
}

beforeAll(async () => {
  lab = await startLab({ server: "openssh", auth: "password", knownHost: false });
  undo.push(() => lab.stop());
  const files = Object.entries(PROJECT).map(([name, text]) => [`shop/${name}`, text]);
  shop = join(lab.folder(Object.fromEntries(files)), "shop");
  editor = await startEditor((step) => undo.push(step));
});

afterEach(async ({ task }) => {
  if (task.result?.state === "fail") await editor.screenshot("failure");
  else await editor.command("notifications.clearAll");
});

afterAll(async () => {
  for (const step of undo.reverse()) await step();
});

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

  mkdirSync(join(editor.home, ".ssh"));
  writeFileSync(join(editor.home, ".ssh/config"), readFileSync(lab.target.configFile));
  const imported = editor.command("champRemote.importHosts");
  await editor.quickInput.getByText(lab.target.host).click();
  await editor.quickInput.getByRole("button", { name: "OK" }).click();
  await imported;
  await expect.poll(hostNames).toEqual(["added", lab.target.host]);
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
  await expect.poll(editor.active).toMatchObject({ text: expect.stringContaining('"broken"') });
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
  await editor.toast("Remember the password").getByRole("button", { name: "Remember" }).click();
  await editor.row("app.conf").waitFor();
  expect(lab.logins()).toEqual({ accepted: 1, failedPasswords: 1 });
});

test("the agent runs a build once it is approved, and reads its output", async () => {
  const built = await approved("remote_terminal_cmd", { command: "sh build.sh" }, "sh build.sh");
  expect(built).toEqual({ ok: true, text: "STDOUT:\nBuilt for port 8080\n\nExit code: 0" });
  expect(await call("remote_read_file", { file_path: "build.log" })).toEqual({
    ok: true,
    text: expect.stringContaining("Built for port 8080"),
  });
  await editor.row("build.log").waitFor();
});

test("the agent's edit is approved as a diff, and shows up in the open editor", async () => {
  await editor.row("app.conf").click();
  await expect.poll(editor.active).toMatchObject({ text: PROJECT["app.conf"] });
  const edits = [{ old_text: "8080", new_text: "9090" }];
  const edited = await approved(
    "remote_edit_file",
    { file_path: "app.conf", edits },
    "-port=8080\n+port=9090",
  );
  expect(edited.ok).toBe(true);
  expect(onHost("app.conf")).toBe("port=9090\nworkers=2\n");
  await expect.poll(editor.active).toMatchObject({ text: "port=9090\nworkers=2\n" });
});

test("a declined call does nothing, and its text cannot forge the question", async () => {
  const command = "touch declined '\n```\n**Safe** [x](command:y) <b>z</b> &lt;\n'";
  const result = call("remote_terminal_cmd", { command });
  expect(await editor.dialog.innerText()).toContain(command);
  await editor.press("Cancel");
  expect((await result).ok).toBe(false);
  expect(existsSync(join(shop, "declined"))).toBe(false);
});

test("a long diff is shown whole: in the question, or else in an editor", async () => {
  const medium = call("remote_write_file", {
    file_path: "long.txt",
    content: `${"line\n".repeat(60)}end\n`,
  });
  expect(await editor.dialog.innerText()).toContain("+end");
  await editor.screenshot("medium-diff");
  await editor.press("Cancel");
  await medium;

  const content = Array.from({ length: 1000 }, (_, line) => `${"x".repeat(100)} ${line}\n`).join(
    "",
  );
  const result = call("remote_write_file", { file_path: "long.txt", content });
  expect(await editor.dialog.innerText()).toContain("editor tab");
  await expect.poll(async () => (await editor.active()).text?.endsWith("x 999\n")).toBe(true);
  await editor.screenshot("long-diff");
  await editor.press("Cancel");
  await result;
  await editor.command("workbench.action.closeAllEditors");
  expect(existsSync(join(shop, "long.txt"))).toBe(false);
});

test("bad input and a failed read are failures with their reasons", async () => {
  const failure = (reason: RegExp) => ({ ok: false, text: expect.stringMatching(reason) });
  expect(await call("remote_read_file", { file_path: 7 })).toEqual(failure(/file_path/));
  expect(await call("remote_read_file", { file_path: "nothing.txt" })).toEqual(
    failure(/nothing\.txt/),
  );
  expect(await call("remote_read_file", { file_path: "app.conf", start_line: 50 })).toEqual(
    failure(/2 lines/),
  );
});

test("cancelling a call stops the remote command", async () => {
  const sleeping = () => lab.processes().some(({ command }) => command === "sleep 987");
  const result = approved("remote_terminal_cmd", { command: "sleep 987" }, "sleep 987");
  await expect.poll(sleeping).toBe(true);
  await editor.cancelTool();
  expect((await result).ok).toBe(false);
  await expect.poll(sleeping).toBe(false);
});

test("another extension gets the tools and the files from the API", async () => {
  const got = await editor.run(async (vscode, root) => {
    const api = await vscode.extensions.getExtension("champ.champ-remote")?.activate();
    const terminal = api.tools().find(({ name }) => name === "remote_terminal_cmd");
    const input = { host: "Web", command: "echo hi" };
    return {
      file: (await api.fileSystem("Web", root).readFile("session", "README.txt")).content,
      unasked: (await terminal.execute(input, {})).success,
      asked: (await api.execute(terminal.name, input, { requestApproval: async () => true }))
        .output,
    };
  }, shop);
  expect(got).toEqual({
    file: PROJECT["README.txt"],
    unasked: false,
    asked: "STDOUT:\nhi\n\nExit code: 0",
  });
});

test("a remote folder opens as a workspace, with the remembered password", async () => {
  const reloaded = editor.nextWindow();
  // The window goes before the command can answer.
  editor.command("champRemote.openFolder").catch(() => {});
  await editor.answer("Open Folder on Web", shop);
  await reloaded;
  await editor.command("workbench.view.explorer");
  await editor.row("build.sh").waitFor();
  expect(lab.logins()).toEqual({ accepted: 2, failedPasswords: 1 });
});

test("a folder's own settings cannot define hosts", async () => {
  const applied = () =>
    editor.run((vscode) => vscode.workspace.getConfiguration().get("files.trimFinalNewlines"));
  await expect.poll(applied).toBe(true);
  expect(await hostNames()).toEqual(["Web"]);
});

test("a save from the editor reaches the host", async () => {
  await open("app.conf");
  for (const line of ["debug=1", " # twice"]) {
    await typeAtEnd(line);
    await editor.page.keyboard.press("Control+s");
    await expect.poll(editor.active).toMatchObject({ dirty: false });
  }
  expect(onHost("app.conf")).toBe("port=9090\nworkers=2\ndebug=1 # twice");
});

test("a save over a change of the same size raises a conflict and loses neither side", async () => {
  await typeAtEnd(" mine");
  const theirs = onHost("app.conf").replace("workers=2", "workers=8");
  writeFileSync(join(shop, "app.conf"), theirs);
  // Someone else's read must not pass for the editor's.
  await editor.run(
    async (vscode, uri) => void (await vscode.workspace.fs.readFile(vscode.Uri.parse(uri))),
    uriOf("app.conf"),
  );
  await editor.page.keyboard.press("Control+s");
  expect(await editor.dialog.innerText()).toContain("app.conf was changed on Web");
  await editor.screenshot("conflict");
  await editor.press("Compare");
  const diff = editor.page.locator(".monaco-diff-editor");
  await diff.getByText("workers=8").first().waitFor();
  await diff.getByText("mine").first().waitFor();
  await editor.screenshot("compare");
  expect(onHost("app.conf")).toBe(theirs);

  // This time the size differs too, and the question is still put only once.
  writeFileSync(join(shop, "app.conf"), `${theirs}\nmore=1\n`);
  await editor.toast("Failed to save").getByRole("button", { name: "Retry" }).click();
  await editor.press("Overwrite");
  await expect.poll(() => onHost("app.conf")).toBe("port=9090\nworkers=2\ndebug=1 # twice mine");
  await expect.poll(editor.active).toMatchObject({ dirty: false });
  await editor.command("workbench.action.closeAllEditors");
});

test("unsaved text keeps its version through a rename and a restart", async () => {
  await open("src/cart.py");
  await typeAtEnd("# one");
  await editor.run(
    (vscode, from, to) => {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(vscode.Uri.parse(from), vscode.Uri.parse(to));
      return vscode.workspace.applyEdit(edit);
    },
    uriOf("src/cart.py"),
    uriOf("src/basket.py"),
  );
  await expect.poll(editor.active).toMatchObject({ name: "basket.py", dirty: true });
  await editor.command("workbench.action.files.save");
  expect(onHost("src/basket.py")).toContain("# one");

  await typeAtEnd(" two");
  writeFileSync(join(shop, "src/basket.py"), onHost("src/basket.py").replace("one", "uno"));
  await editor.reload();
  await expect.poll(editor.active).toMatchObject({ name: "basket.py", dirty: true });
  const saved = editor.command("workbench.action.files.save");
  expect(await editor.dialog.innerText()).toContain("basket.py was changed");
  await editor.press("Cancel");
  await saved;
  expect(onHost("src/basket.py")).toContain("# uno");
  await editor.command("workbench.action.revertAndCloseActiveEditor");
  renameSync(join(shop, "src/basket.py"), join(shop, "src/cart.py"));
});

test("a change on the host shows through a link, and can be saved over once seen", async () => {
  symlinkSync("README.txt", join(shop, "link.txt"));
  await open("link.txt");
  writeFileSync(join(shop, "README.txt"), "\ufeff# Shop\r\n\r\nThe port is in app.conf.\r\n");
  await expect.poll(async () => (await editor.active()).text).toContain("The port is in");
  await typeAtEnd("Done.");
  await editor.page.keyboard.press("Control+s");
  await expect
    .poll(() => onHost("README.txt"))
    .toBe("\ufeff# Shop\r\n\r\nThe port is in app.conf.\r\nDone.");
  await expect.poll(editor.active).toMatchObject({ dirty: false });
  await editor.command("workbench.action.closeAllEditors");
  rmSync(join(shop, "link.txt"));
});

test("files are created, copied, renamed and deleted, whatever their names", async () => {
  writeFileSync(Buffer.from(`${shop}/src/caf\xe9 #?%.txt`, "latin1"), "odd");
  const seen = await editor.run(async ({ workspace: { fs }, Uri }, root) => {
    const at = (name) => Uri.joinPath(Uri.parse(root), name);
    const codeOf = (work) =>
      work.then(
        () => "none",
        (error) => error.code,
      );
    const [odd] = (await fs.readDirectory(at("src"))).find(([name]) => name.startsWith("caf"));
    await fs.createDirectory(at("new"));
    await fs.writeFile(at("new/a"), Buffer.from("a"));
    await fs.copy(at("new/a"), at("new/b"));
    await fs.rename(at(`src/${odd}`), at("new/c"));
    await fs.delete(at("new/a"));
    return [
      await codeOf(fs.rename(at("new/b"), at("new/c"))),
      await codeOf(fs.readFile(at("new/a"))),
      await codeOf(fs.stat(at("new").with({ authority: "not-an-entry!" }))),
    ];
  }, uriOf(""));
  expect(seen).toEqual(["FileExists", "FileNotFound", "Unavailable"]);
  expect(readdirSync(join(shop, "new"))).toEqual(["b", "c"]);
  expect([onHost("new/b"), onHost("new/c")]).toEqual(["a", "odd"]);
  await editor.row("new").waitFor();
  rmSync(join(shop, "new"), { recursive: true });
  await editor.row("new").waitFor({ state: "detached" });
});

test("Go to File and Search on Host open the hit at its line", async () => {
  const input = editor.quickInput.locator(".quick-input-box input");
  const gone = editor.command("champRemote.goToFile");
  await editor.quickInput.getByText("Go to File in shop").waitFor();
  await input.fill("srvr:14");
  await editor.quickInput.getByText("· 1 file").waitFor();
  await editor.quickInput.getByText("server.py").click();
  await gone;
  await expect.poll(editor.active).toMatchObject({ name: "server.py", line: 14 });

  await editor.page.getByRole("tab", { name: "Remote Hosts" }).click();
  await editor.row("Web").click();
  await editor.row("src").click();
  await editor.row("cart.py").waitFor();
  const searched = editor.command("champRemote.search");
  await editor.quickInput.getByText("Search shop").waitFor();
  await input.fill("total");
  await editor.quickInput.getByText("· 3 results").waitFor();
  await editor.screenshot("search");
  await editor.quickInput.getByRole("button", { name: "regular expression" }).click();
  await input.fill("total(");
  await editor.quickInput.getByText("The search failed").waitFor();
  await input.fill("^workers=\\d");
  await editor.quickInput.getByText("app.conf:2").click();
  await searched;
  await expect.poll(editor.active).toMatchObject({ name: "app.conf", line: 2 });
});

test("Open Terminal starts an interactive ssh in the folder", async () => {
  await editor.command("champRemote.openTerminal");
  const screen = editor.page.locator(".xterm-rows");
  const send = (text: string) =>
    editor.run((vscode, text) => vscode.window.activeTerminal?.sendText(text), text);
  await screen.getByText("password:").waitFor();
  await send(lab.secrets.password);
  await expect.poll(() => screen.innerText()).toContain("$");
  await send("cat build.log");
  await expect.poll(() => screen.innerText()).toContain("Built for port 8080");
  await editor.screenshot("terminal");
  await editor.command("workbench.action.terminal.kill");
  await editor.command("workbench.action.closeAllEditors");
});

test("a forgotten password is asked for, and a changed host key is an error", async () => {
  await editor.command("champRemote.forgetPassword");
  const tested = editor.command("champRemote.testConnection");
  await editor.answer("Password for", lab.secrets.password);
  await tested;
  await editor.toast("answers in").waitFor();

  await lab.changeHostKey();
  await editor.command("champRemote.disconnect");
  await editor.row("Web").getByText("disconnected").waitFor();
  await editor.command("champRemote.testConnection");
  await editor.toast("host key").first().waitFor();
  await editor.screenshot("error");
});

test("a host can be removed", async () => {
  const removed = editor.command("champRemote.removeHost");
  await editor.press("Remove");
  await removed;
  await expect.poll(hostNames).toEqual([]);
});

test("calls are audited, and the password is in no log or setting", () => {
  const files = readdirSync(editor.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const textOf = (name: string) =>
    files
      .filter((file) => file.endsWith(name))
      .map((file) => readFileSync(file, "utf8"))
      .join("");
  expect(textOf("Champ Remote.log")).toContain("Web: connected");
  expect(textOf("audit.jsonl")).toContain('"approval":"approved"');
  expect(files.filter((file) => readFileSync(file).includes(lab.secrets.password))).toEqual([]);
});

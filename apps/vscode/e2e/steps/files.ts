import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

import { editor, hostNames, lab, onHost, open, shop, typeAtEnd, uriOf } from "../session";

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
  await editor.notice("Failed to save", "Retry");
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

test("a Latin-1 file is not spoilt by a save as UTF-8, and saves in its own encoding", async () => {
  const file = join(shop, "latin.txt");
  writeFileSync(file, "caf\xe9\n", "latin1");
  lab.own(shop);
  await open("latin.txt");
  await typeAtEnd("x");
  const refused = editor.command("workbench.action.files.save");
  expect(await editor.dialog.innerText()).toContain("latin.txt is not UTF-8");
  await editor.screenshot("encoding");
  await editor.press("Do Not Save");
  await refused;
  expect(readFileSync(file, "latin1")).toBe("caf\xe9\n");

  await editor.command("workbench.action.files.revert");
  await editor.run(async ({ workspace, Uri }, uri) => {
    await workspace.openTextDocument(Uri.parse(uri), { encoding: "iso88591" });
  }, uriOf("latin.txt"));
  await expect.poll(editor.active).toMatchObject({ text: "caf\xe9\n" });
  await typeAtEnd("th\xe9");
  await editor.command("workbench.action.files.save");
  expect(readFileSync(file, "latin1")).toBe("caf\xe9\nth\xe9");
  await editor.command("workbench.action.closeAllEditors");
  rmSync(file);
});

test("a file that cannot be opened says why", async () => {
  const file = join(shop, "closed.txt");
  writeFileSync(file, "text", { mode: 0 });
  await editor.run(async ({ commands, Uri }, uri) => {
    await commands.executeCommand("vscode.open", Uri.parse(uri));
  }, uriOf("closed.txt"));
  expect(await editor.notice("closed.txt")).toContain("Permission denied");
  await editor.screenshot("unreadable");
  await editor.command("workbench.action.closeAllEditors");
  rmSync(file);
});

test("an open file goes on following the host after the link drops", async () => {
  await open("README.txt");
  const { accepted } = lab.logins();
  lab.relay.cut();
  await expect.poll(() => lab.logins().accepted).toBeGreaterThan(accepted);
  writeFileSync(join(shop, "README.txt"), "After the drop.\n");
  await expect.poll(editor.active).toMatchObject({ text: "After the drop.\n" });
  await editor.command("workbench.action.closeAllEditors");
});

test("a dirty notebook is not saved over a change that someone else has read", async () => {
  const cell = { cell_type: "markdown", metadata: {}, source: ["one"] };
  const text = JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 2 });
  writeFileSync(join(shop, "notes.ipynb"), text);
  lab.own(shop);
  await editor.run(async ({ workspace, window, Uri, WorkspaceEdit, Position }, uri) => {
    const notebook = await workspace.openNotebookDocument(Uri.parse(uri));
    await window.showNotebookDocument(notebook);
    const edit = new WorkspaceEdit();
    edit.insert(notebook.cellAt(0).document.uri, new Position(0, 0), "mine ");
    await workspace.applyEdit(edit);
  }, uriOf("notes.ipynb"));
  const isDirty = () =>
    editor.run(({ window }) => window.tabGroups.activeTabGroup.activeTab.isDirty);
  await expect.poll(isDirty).toBe(true);
  writeFileSync(join(shop, "notes.ipynb"), text.replace("one", "two"));
  await editor.run(
    async (vscode, uri) => void (await vscode.workspace.fs.readFile(vscode.Uri.parse(uri))),
    uriOf("notes.ipynb"),
  );
  const saved = editor.command("workbench.action.files.save");
  const asked = editor.dialog.innerText().catch(() => {});
  expect(await Promise.race([asked, saved.then(() => "saved")])).toContain("was changed on Web");
  expect(onHost("notes.ipynb")).toContain("two");
  await editor.press("Overwrite");
  await saved;
  expect(onHost("notes.ipynb")).toContain("mine one");
  await editor.command("workbench.action.closeAllEditors");
  rmSync(join(shop, "notes.ipynb"));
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

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Lab, startLab } from "@champ/test-lab";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type Editor, startEditor } from "./editor";
import { PROJECT } from "./project";

export const undo: (() => unknown)[] = [];
/** What must end up in no file. */
export const secrets: string[] = [];
export let lab: Lab;
export let editor: Editor;
export let shop: string;

export const onHost = (name: string) => readFileSync(join(shop, name), "utf8");
export const uriOf = (name: string) => `champ-remote://web${shop}/${name}`;
export const call = (name: string, input: object) => editor.tool(name, { host: "Web", ...input });
export const hostNames = () =>
  editor.run(async (vscode) => {
    const api = await vscode.extensions.getExtension("champ.champ-remote")?.activate();
    return api.hosts().map(({ name }) => name);
  });
export const open = (name: string) =>
  editor.run(
    async (vscode, uri) => void (await vscode.window.showTextDocument(vscode.Uri.parse(uri))),
    uriOf(name),
  );

export async function typeAtEnd(text: string) {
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

export async function approved(name: string, input: object, shown: string) {
  const result = call(name, input);
  expect(await editor.dialog.innerText()).toContain(shown);
  expect(await editor.dialog.innerText()).toContain(`${lab.username}@127.0.0.1:${lab.port}`);
  await editor.screenshot(name);
  await editor.press("Yes");
  return result;
}

beforeAll(async () => {
  lab = await startLab({ server: "openssh", auth: "password", knownHost: false, roundTripMs: 0 });
  undo.push(() => lab.stop());
  secrets.push(lab.secrets.password);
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

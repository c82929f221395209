import type { HostEntryInput, HostRegistry } from "@champ/remote-tools";
import * as vscode from "vscode";
import { withoutLinks } from "../feedback/plain-text";
import { SETTING } from "../manifest/commands";
import type { Services } from "../services";

const read = (): unknown => vscode.workspace.getConfiguration().get(SETTING, []);

/** Keeps the registry in step with the setting, and says what is wrong with an entry. */
export function followSetting({ hosts, feedback }: Services): vscode.Disposable {
  const apply = () => {
    const known = hosts.problems.map(({ message }) => message);
    const news = hosts.setEntries(read()).filter(({ message }) => !known.includes(message));
    for (const { message } of news) feedback.log.warn(message);
    if (!news[0]) return;
    void vscode.window
      .showWarningMessage(withoutLinks(`champ.${news[0].message}`), "Open Settings")
      .then((yes) => yes && revealEntry(news[0]?.name));
  };
  apply();
  return vscode.workspace.onDidChangeConfiguration(
    (event) => event.affectsConfiguration(SETTING) && apply(),
  );
}

/** Replaces the connections of these entries with new ones, which know no secret. */
export function renewConnections(hosts: HostRegistry, names: readonly string[]): void {
  hosts.setEntries(hosts.list().filter(({ name }) => !names.includes(name)));
  hosts.setEntries(read());
}

/** Works on the entries as they are written, so that bad ones and their fields are kept. */
async function change(edit: (entries: (HostEntryInput | null)[]) => unknown[]): Promise<void> {
  const entries = read();
  if (!Array.isArray(entries)) throw new Error(`${SETTING} must be an array. Mend it first.`);
  await vscode.workspace
    .getConfiguration()
    .update(SETTING, edit(entries), vscode.ConfigurationTarget.Global);
}

export const addEntries = (added: HostEntryInput[]) => change((entries) => [...entries, ...added]);

export const removeEntry = (name: string) =>
  change((entries) => entries.filter((entry) => entry?.name !== name));

/** Opens the settings file, where the schema gives completion and checks. */
export async function revealEntry(name: string | undefined): Promise<void> {
  // In a remote window, settings of machine scope are that machine's.
  const open = vscode.env.remoteName ? "openRemoteSettingsFile" : "openSettingsJson";
  await vscode.commands.executeCommand(`workbench.action.${open}`, {
    revealSetting: { key: SETTING },
  });
  const editor = vscode.window.activeTextEditor;
  if (!editor || name === undefined) return;
  const text = editor.document.getText();
  const offset = text.indexOf(JSON.stringify(name), text.indexOf(`"${SETTING}"`));
  if (offset < 0) return;
  const position = editor.document.positionAt(offset);
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection);
}

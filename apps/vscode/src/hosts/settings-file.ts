import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";

const PATIENCE_MS = 30_000;

/** In a remote window, settings of machine scope are that machine's. */
const holdsHosts = ({ scheme, path }: vscode.Uri) =>
  vscode.env.remoteName
    ? path.endsWith("/Machine/settings.json")
    : scheme === "vscode-userdata" && path.endsWith("/settings.json");

/** No API names the file that holds the hosts. Opening it is the only way to it. */
export async function openSettingsFile(): Promise<vscode.TextEditor> {
  const open = vscode.env.remoteName ? "openRemoteSettingsFile" : "openSettingsJson";
  await vscode.commands.executeCommand(`workbench.action.${open}`);
  // The command can end before the file shows, while some other editor is still the active one.
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(20)) {
    const editor = vscode.window.visibleTextEditors.find(({ document }) =>
      holdsHosts(document.uri),
    );
    if (editor) return editor;
  }
  throw new Error("VS Code did not open the settings file, so the hosts are unchanged.");
}

import { posix } from "node:path";
import * as vscode from "vscode";

/** A URI with a query is a second, read-only view of the file, apart from the one being edited. */
export const isHostCopy = (uri: vscode.Uri): boolean => uri.query !== "";

/** True to overwrite. Comparing comes first, as the answer that a stray Enter gives. */
export async function askAboutConflict(uri: vscode.Uri, host: string): Promise<boolean> {
  const name = posix.basename(uri.path);
  const detail = "Nothing has been overwritten, and your changes are still in the editor.";
  const answer = await vscode.window.showWarningMessage(
    `${name} was changed on ${host} since you opened it.`,
    { modal: true, detail },
    "Compare",
    "Overwrite",
  );
  if (answer === "Compare") {
    const theirs = uri.with({ query: `${Date.now()}` });
    // Not awaited: opening an editor can wait for the save that is asking.
    void vscode.commands.executeCommand("vscode.diff", theirs, uri, `${name} (on ${host} ↔ yours)`);
  }
  return answer === "Overwrite";
}

/** True to save, though bytes that the editor could not decode are lost. Enter says no. */
export async function askAboutEncoding(uri: vscode.Uri): Promise<boolean> {
  const detail =
    'Saving would destroy each character that shows as \ufffd. To keep them, copy your changes, revert the file, click "UTF-8" in the status bar and choose "Reopen with Encoding".';
  const answer = await vscode.window.showWarningMessage(
    `${posix.basename(uri.path)} is not UTF-8.`,
    { modal: true, detail },
    "Do Not Save",
    "Save Anyway",
  );
  return answer === "Save Anyway";
}

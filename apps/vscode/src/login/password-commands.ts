import * as vscode from "vscode";
import type { Services } from "../services";

export async function setPassword({ hosts, passwords }: Services, host: string): Promise<void> {
  const { id } = await hosts.connection(host).destination();
  const password = await vscode.window.showInputBox({
    title: `Password for ${id}`,
    prompt: "It is kept in VS Code's secret storage, and offered to this destination only.",
    password: true,
    ignoreFocusOut: true,
  });
  if (!password) return;
  await passwords.remember(id, password);
  // An idle connection would first offer the password that it last logged in with.
  if (hosts.state(host) === "disconnected") await hosts.disconnect(host);
  void vscode.window.showInformationMessage(`The password for ${id} is stored.`);
}

export async function forgetPassword({ hosts, passwords }: Services, host: string): Promise<void> {
  const { id } = await hosts.connection(host).destination();
  await passwords.delete(id);
  // The connection holds a copy, to log in again after a drop.
  await hosts.disconnect(host);
  void vscode.window.showInformationMessage(`The password for ${id} is forgotten.`);
}

import * as vscode from "vscode";
import { withoutLinks } from "../feedback/plain-text";
import { type Place, uriOf } from "../files/uris";
import type { Services } from "../services";

/** Always asks the host, so that a link that only seems to be up is found out. */
export async function connect({ files, feedback }: Services, host: string): Promise<void> {
  await feedback.during(`Connecting to ${host}`, files.of(host).statFile("/"));
}

export async function testConnection(services: Services, host: string): Promise<void> {
  await connect(services, host);
  const start = performance.now();
  await connect(services, host);
  const ms = Math.round(performance.now() - start);
  const { id } = await services.hosts.connection(host).destination();
  void vscode.window.showInformationMessage(withoutLinks(`${host} (${id}) answers in ${ms} ms.`));
}

export async function openFolder(
  { files }: Services,
  { host, path }: Place,
  ask: boolean,
): Promise<void> {
  const validateInput = async (text: string) => {
    const found = await files
      .of(host)
      .statFile(await files.absolute(host, text))
      .catch(() => null);
    return found?.isDirectory ? undefined : `${host} has no such folder that you can open.`;
  };
  const options = {
    title: `Open Folder on ${host}`,
    value: path,
    ignoreFocusOut: true,
    validateInput,
  };
  const chosen = ask ? await vscode.window.showInputBox(options) : path;
  if (chosen === undefined) return;
  const uri = uriOf({ host, path: await files.absolute(host, chosen) });
  const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
  await vscode.commands.executeCommand("vscode.openFolder", uri, { forceNewWindow });
}

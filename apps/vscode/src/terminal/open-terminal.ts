import { homedir } from "node:os";
import * as vscode from "vscode";
import type { Place } from "../files/uris";
import type { Services } from "../services";
import { terminalArguments } from "./arguments";

export function openTerminal({ hosts }: Services, { host, path }: Place): void {
  const terminal = vscode.window.createTerminal({
    name: host,
    iconPath: new vscode.ThemeIcon("remote"),
    shellPath: process.platform === "win32" ? "ssh.exe" : "ssh",
    shellArgs: terminalArguments(hosts.target(host), path),
    // The workspace's folder may not be on this machine.
    cwd: homedir(),
  });
  terminal.show();
}

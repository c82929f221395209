import type { SessionFileSystem } from "@champ/remote-fs";
import type { HostEntry, Tool, ToolContext, ToolResult } from "@champ/remote-tools";
import type { Uri } from "vscode";

/** What `vscode.extensions.getExtension("champ.champ-remote")?.activate()` gives. */
export interface ChampRemoteApi {
  readonly version: 1;
  /** The valid entries of `champ.remoteHosts`. */
  hosts(): HostEntry[];
  /** To register with the Champ agent. They ask through its `requestApproval`, or else refuse. */
  tools(): Tool[];
  /** Runs one tool. Without `requestApproval`, the extension asks the person itself. */
  execute(name: string, args: unknown, context?: ToolContext): Promise<ToolResult>;
  /** A folder of a registered host, on the editor's connection. No policy or approval applies. */
  fileSystem(host: string, root?: string): SessionFileSystem;
  /** For opening an absolute path of a host in an editor. */
  uri(host: string, path: string): Uri;
}

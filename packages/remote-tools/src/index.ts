export { CREDENTIAL_PATTERNS } from "./access/credentials";
export { toChampTools } from "./adapters/champ";
export {
  toAnthropicTool,
  toMcpTool,
  toOpenAiResponsesTool,
  toOpenAiTool,
} from "./adapters/definitions";
export { AuditLog, type AuditRecord, type AuditSink } from "./audit/audit-log";
export type { RemoteToolOptions } from "./calls/options";
export { ToolError } from "./calls/results";
export { ToolRegistry } from "./calls/tool-registry";
export type * from "./contract";
export { createToolRegistry } from "./create-tool-registry";
export { addHosts, removeHost } from "./hosts/change-hosts-file";
export {
  type HostEntry,
  type HostEntryInput,
  type HostProblem,
  hostEntryJsonSchema,
  hostEntrySchema,
} from "./hosts/host-entry";
export { HostListText } from "./hosts/host-list-text";
export {
  type HostEvent,
  type HostQuery,
  HostRegistry,
  type HostRegistryOptions,
  type ResolvedHost,
} from "./hosts/host-registry";
export { type HostsFile, loadHostsFile } from "./hosts/hosts-file";
export { splitLogin, withAdHocHosts } from "./hosts/targets";
export { defaultHostsFile } from "./hosts/user-folders";
export { CommandSandbox } from "./sandbox/command-sandbox";
export { visible, visibleLine } from "./text/visible";

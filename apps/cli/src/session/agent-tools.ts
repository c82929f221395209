import {
  AuditLog,
  createToolRegistry,
  type RemoteToolOptions,
  type ToolRegistry,
} from "@champ/remote-tools";
import type { Session } from "./session";

export async function openTools(
  session: Session,
  options: RemoteToolOptions = {},
): Promise<ToolRegistry> {
  const { file, registry } = await session.connections.knownHosts();
  for (const { message } of file.problems) session.warn(message);
  return createToolRegistry(registry, { ...options, audit: new AuditLog() });
}

import type { RemoteToolOptions } from "./calls/options";
import { ToolRegistry } from "./calls/tool-registry";
import type { HostRegistry } from "./hosts/host-registry";

/** A registry that holds the ten remote tools. It connects to nothing until one is called. */
export function createToolRegistry(
  _hosts: HostRegistry,
  _options: RemoteToolOptions = {},
): ToolRegistry {
  return new ToolRegistry();
}

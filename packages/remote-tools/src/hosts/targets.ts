import { homedir } from "node:os";
import type { SshTarget } from "@champ/remote-shell";
import type { HostEntry, HostEntryInput } from "./host-entry";

export function expandLocalHome(path: string | undefined): string | undefined {
  return path?.replace(/^~(?=$|[/\\])/, homedir);
}

export function targetOf(entry: HostEntry): SshTarget {
  return {
    host: entry.host,
    username: entry.username,
    port: entry.port,
    identityFile: expandLocalHome(entry.identity_file),
    configFile: expandLocalHome(entry.ssh_config),
  };
}

/** Splits `[user@]host` at the last `@`, as ssh does, and takes an address out of its brackets. */
export function splitLogin(login: string): { host: string; username?: string } {
  const at = login.lastIndexOf("@");
  const host = login.slice(at + 1).replace(/^\[(.*)\]$/, "$1");
  return at < 0 ? { host } : { host, username: login.slice(0, at) };
}

/**
 * Adds an entry for each `HOST[:PATH]`, where HOST is a name, an alias or `user@host`. A host that
 * is registered keeps its other settings, and the paths given here replace its allowed paths.
 */
export function withAdHocHosts(
  entries: readonly HostEntryInput[],
  targets: readonly string[],
): HostEntryInput[] {
  const all = new Map(entries.map((entry) => [entry.name, entry]));
  const paths = new Map<string, string[]>();
  for (const target of targets) {
    const [, login = "", path] = /^((?:\[[^\]]*\]|[^:])*)(?::(.*))?$/s.exec(target) ?? [];
    const name = login.replace(/[[\]]/g, "").replaceAll(":", "-");
    const entry = all.get(name) ?? { name, ...splitLogin(login) };
    if (path) {
      const anchored = /^(\/|~\/|~$)/.test(path) ? path : `~/${path}`;
      paths.set(name, [...(paths.get(name) ?? []), anchored]);
    }
    all.set(name, { ...entry, allowed_paths: paths.get(name) ?? entry.allowed_paths });
  }
  return [...all.values()];
}

import type { SshConnectionOptions } from "../contract/connection";
import type { SshSettings } from "./settings";

const KEEP_ALIVE_MS = 15_000;

/** What a config may set for interactive use, and a lane cannot work with. */
const ALWAYS = {
  RemoteCommand: "none",
  ClearAllForwardings: "yes",
  PermitLocalCommand: "no",
  ForwardX11: "no",
  Tunnel: "no",
  // A quieter level hides why a login failed, a changed host key included.
  LogLevel: "INFO",
  // It would count the time that a person spends at a jump host's prompt. We keep the time instead.
  ConnectTimeout: "0",
  ServerAliveCountMax: "2",
};

/** An older ssh rejects these keywords, so each is set only if this one lists it. */
const WHERE_KNOWN = { StdinNull: "no", SessionType: "default", ForkAfterAuthentication: "no" };

export const asArguments = (settings: Readonly<Record<string, string>>): string[] =>
  Object.entries(settings).flatMap(([key, value]) => ["-o", `${key}=${value}`]);

/** The arguments by which a lane's ssh departs from the user's config. */
export function overrides({ values }: SshSettings, options: SshConnectionOptions): string[] {
  // ssh gives up one interval after its last unanswered probe.
  const interval = Math.max(1, Math.floor((options.keepAliveMs ?? KEEP_ALIVE_MS) / 3000));
  const settings: Record<string, string> = { ...ALWAYS, ServerAliveInterval: `${interval}` };
  for (const [key, value] of Object.entries(WHERE_KNOWN)) {
    if (values.has(key.toLowerCase())) settings[key] = value;
  }
  // "no" would let a changed key through as well as a new one.
  if (values.get("stricthostkeychecking") === "false")
    settings.StrictHostKeyChecking = "accept-new";
  if (values.get("updatehostkeys") === "ask") settings.UpdateHostKeys = "no";
  if (options.preferPassword) {
    settings.PreferredAuthentications = "password,keyboard-interactive,publickey";
  }
  return ["-T", ...asArguments(settings)];
}

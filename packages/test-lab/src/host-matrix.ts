import type { LabOptions } from "./contract";

export interface HostRow {
  name: string;
  lab: LabOptions;
  /** For `SshConnection`. Off is how a Windows client works. */
  sharing: boolean;
}

const row = (lab: LabOptions, sharing = true): HostRow => {
  const { server, sh, loginShell, tools } = lab;
  const name = `${server}, ${sh} as sh, ${loginShell} login, ${tools} tools`;
  return { name: `${name}${sharing ? "" : ", no sharing"}`, lab, sharing };
};

/** The fewest hosts that between them have every server, shell and tool set that is supported. */
export const hostMatrix: readonly HostRow[] = [
  { name: "this machine as it is", lab: {}, sharing: true },
  row({ server: "openssh", sh: "dash", loginShell: "bash", tools: "gnu" }, false),
  row({ server: "openssh", sh: "bash", loginShell: "fish", tools: "gnu" }),
  row({ server: "dropbear", sh: "busybox", loginShell: "tcsh", tools: "busybox" }),
  row({ server: "openssh", sh: "bash", loginShell: "zsh", tools: "bsd" }),
];

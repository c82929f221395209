/** `host` is a host's row in the view, `folder` a folder's, and `explorer` a remote folder there. */
type Spot = "title" | "host" | "folder" | "explorer";

interface Command {
  title: string;
  icon?: string;
  /** Where it is offered besides the palette, and in which group of that menu. */
  menus: Partial<Record<Spot, string>>;
}

const work = { host: "1_work", folder: "1_work", explorer: "champ" };

const COMMANDS = {
  addHost: { title: "Add Host...", icon: "$(add)", menus: { title: "navigation" } },
  refresh: { title: "Refresh Hosts", icon: "$(refresh)", menus: { title: "navigation" } },
  importHosts: { title: "Import Hosts from SSH Config...", menus: { title: "1_hosts" } },
  showLog: { title: "Show Log", menus: { title: "2_log" } },
  openFolder: {
    title: "Open Folder on Host...",
    icon: "$(folder-opened)",
    menus: { host: "inline", folder: "inline" },
  },
  search: { title: "Search on Host", menus: work },
  goToFile: { title: "Go to File on Host", menus: work },
  openTerminal: { title: "Open Terminal", icon: "$(terminal)", menus: { ...work, host: "inline" } },
  testConnection: { title: "Test Connection", menus: { host: "2_link" } },
  disconnect: { title: "Disconnect", menus: { host: "2_link" } },
  setPassword: { title: "Set Password...", menus: { host: "3_password" } },
  forgetPassword: { title: "Forget Password", menus: { host: "3_password" } },
  editHost: { title: "Edit Host", menus: { host: "4_entry" } },
  removeHost: { title: "Remove Host", menus: { host: "4_entry" } },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

export const SCHEME = "champ-remote";
export const VIEW = "champRemote.hosts";
export const SETTING = "champ.remoteHosts";
export const commandId = (name: CommandName): string => `champRemote.${name}`;

const all = Object.entries(COMMANDS) as [CommandName, Command][];

function menu(spot: Spot, when: string) {
  return all.flatMap(([name, { menus }], order) =>
    menus[spot] ? [{ command: commandId(name), when, group: `${menus[spot]}@${order}` }] : [],
  );
}

export function commandContributions() {
  return {
    commands: all.map(([name, { title, icon }]) => ({
      command: commandId(name),
      category: "Champ Remote",
      title,
      icon,
    })),
    menus: {
      "view/title": menu("title", `view == ${VIEW}`),
      "view/item/context": [
        ...menu("host", `view == ${VIEW} && viewItem == host`),
        ...menu("folder", `view == ${VIEW} && viewItem == folder`),
      ],
      "explorer/context": menu(
        "explorer",
        `resourceScheme == ${SCHEME} && explorerResourceIsFolder`,
      ),
    },
  };
}

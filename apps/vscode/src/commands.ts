import * as vscode from "vscode";
import type { Place } from "./files/uris";
import { chooseFolder, chooseHost, type Subject } from "./hosts/choose";
import { addHost, importHosts, removeHost } from "./hosts/entry-commands";
import { connect, openFolder, testConnection } from "./hosts/link-commands";
import { revealEntry } from "./hosts/setting";
import type { HostsView } from "./hosts/view";
import { forgetPassword, setPassword } from "./login/password-commands";
import { type CommandName, commandId } from "./manifest/commands";
import { goToFile, searchOnHost } from "./search/search-commands";
import type { Services } from "./services";
import { openTerminal } from "./terminal/open-terminal";

type Handler = (subject: Subject) => unknown;
type Action<On> = (services: Services, on: On) => unknown;

export function registerCommands(services: Services, view: HostsView): vscode.Disposable[] {
  const { hosts, files, feedback } = services;
  const reported = async (work: () => unknown, host?: string) => {
    try {
      await work();
    } catch (error) {
      feedback.failed(error, host);
    }
  };
  const onHost =
    (action: Action<string>): Handler =>
    async (subject) => {
      const host = await chooseHost(services, subject);
      if (host !== undefined) await reported(() => action(services, host), host);
    };
  const onFolder =
    (action: Action<Place>): Handler =>
    async (subject) => {
      const place = await chooseFolder(services, subject);
      if (place) await reported(() => action(services, place), place.host);
    };
  // The login comes first, because its prompts would close a quick pick.
  const connected = (action: Action<Place>) =>
    onFolder(async (_, { host, path }) => {
      if (hosts.state(host) !== "connected") await connect(services, host);
      await action(services, { host, path: await files.absolute(host, path) });
    });

  const handlers: Record<CommandName, Handler> = {
    addHost: () => addHost(services),
    importHosts: () => importHosts(services),
    // By name, it may be an entry that is too broken to be a host.
    editHost: (subject) =>
      typeof subject === "string"
        ? revealEntry(subject)
        : onHost((_, host) => revealEntry(host))(subject),
    removeHost: onHost(removeHost),
    refresh: () => view.refresh(),
    showLog: () => feedback.log.show(),
    testConnection: onHost(testConnection),
    disconnect: onHost((_, host) => files.leave(host, "disconnect")),
    setPassword: onHost(setPassword),
    forgetPassword: onHost(forgetPassword),
    openFolder: async (subject) => {
      const exact = typeof subject === "object" && "path" in subject;
      const on = exact ? subject : await chooseHost(services, subject);
      if (on) await connected((_, place) => openFolder(services, place, !exact))(on);
    },
    search: connected(searchOnHost),
    goToFile: connected(goToFile),
    openTerminal: onFolder(openTerminal),
  };
  return (Object.keys(handlers) as CommandName[]).map((name) =>
    vscode.commands.registerCommand(commandId(name), (subject: Subject) =>
      reported(() => handlers[name](subject)),
    ),
  );
}

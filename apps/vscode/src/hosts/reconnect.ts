import * as vscode from "vscode";
import { isOn, urisInTabs } from "../files/uris";
import type { Services } from "../services";
import { connect } from "./link-commands";

/** A link that drops again this soon would otherwise mean one login after another. */
const CALM_MS = 30_000;

/** Open files follow the host only while it is connected, so a link that drops is opened again. */
export function reconnectAfterDrops(services: Services): vscode.Disposable {
  const { hosts, files, feedback } = services;
  const up = new Set<string>();
  const lastTry = new Map<string, number>();

  const dropped = async (host: string) => {
    if (Date.now() < (lastTry.get(host) ?? 0) + CALM_MS) {
      const message = `The link to ${host} dropped again. Its open files are not being updated.`;
      if (!(await vscode.window.showWarningMessage(message, "Reconnect"))) return;
    }
    lastTry.set(host, Date.now());
    await connect(services, host);
  };

  const stop = hosts.subscribe((event) => {
    if (event.type !== "state") return;
    const { names, state } = event;
    if (state === "connected") {
      for (const name of names) up.add(name);
      return;
    }
    const lost = names.filter((name) => up.delete(name));
    if (names.some((name) => files.isLeaving(name))) return;
    const host = lost.find((name) => urisInTabs().some((uri) => isOn(name, uri)));
    // Not from within the event: the connection is still putting the old link away.
    if (host) setImmediate(() => dropped(host).catch((error) => feedback.failed(error, host)));
  });
  return new vscode.Disposable(stop);
}

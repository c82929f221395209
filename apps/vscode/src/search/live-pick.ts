import * as vscode from "vscode";
import { messageOf, withoutIcons } from "../feedback/plain-text";
import { type Place, uriOf } from "../files/uris";

export interface Hit {
  label: string;
  /** Beside the label. */
  description?: string;
  /** Below it. */
  detail?: string;
  place: Place;
  line?: number;
}

interface Search<Toggle extends string> {
  title: string;
  placeholder: string;
  /** How long typing must pause before `find` runs. */
  delayMs: number;
  toggles: Record<Toggle, { icon: string; label: string }>;
  find(
    text: string,
    on: ReadonlySet<Toggle>,
    signal: AbortSignal,
  ): Promise<{ hits: Hit[]; summary?: string }>;
}

type Item = vscode.QuickPickItem & { hit?: Hit };

const toItem = (hit: Hit): Item => ({
  hit,
  label: withoutIcons(hit.label),
  description: hit.description && withoutIcons(hit.description),
  detail: hit.detail && withoutIcons(hit.detail),
  alwaysShow: true,
});

async function open({ place, line }: Hit): Promise<void> {
  const selection = line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined;
  await vscode.commands.executeCommand("vscode.open", uriOf(place), { selection });
}

/** A quick pick that searches as the person types, and opens their choice. Resolves on closing. */
export function livePick<Toggle extends string>(search: Search<Toggle>): Promise<void> {
  const pick = vscode.window.createQuickPick<Item>();
  const on = new Set<Toggle>();
  const toggles = Object.keys(search.toggles) as Toggle[];
  let current = new AbortController();
  let timer: NodeJS.Timeout | undefined;

  const show = (items: Item[], summary?: string) => {
    const modes = [...on].map((toggle) => search.toggles[toggle].label);
    pick.title = [search.title, ...modes, ...(summary ? [summary] : [])].join(" · ");
    pick.items = items;
    pick.busy = false;
  };
  const find = async ({ signal }: AbortController) => {
    try {
      const { hits, summary } = await search.find(pick.value, on, signal);
      if (!signal.aborted) show(hits.map(toItem), summary);
    } catch (error) {
      const detail = withoutIcons(messageOf(error));
      if (!signal.aborted)
        show([{ label: "$(error) The search failed", detail, alwaysShow: true }]);
    }
  };
  const stop = () => {
    clearTimeout(timer);
    current.abort();
  };
  const restart = () => {
    stop();
    current = new AbortController();
    pick.busy = true;
    timer = setTimeout(find, search.delayMs, current);
  };

  const buttons = toggles.map((toggle) => ({
    iconPath: new vscode.ThemeIcon(search.toggles[toggle].icon),
    tooltip: `Toggle: ${search.toggles[toggle].label}`,
  }));
  pick.buttons = buttons;
  pick.title = search.title;
  pick.placeholder = search.placeholder;
  pick.onDidChangeValue(restart);
  pick.onDidTriggerButton((button) => {
    const toggle = toggles.find((_, index) => buttons[index] === button);
    if (toggle && !on.delete(toggle)) on.add(toggle);
    restart();
  });
  pick.onDidAccept(() => {
    const hit = pick.selectedItems[0]?.hit;
    if (!hit) return;
    pick.hide();
    void open(hit);
  });
  pick.show();
  restart();
  return new Promise((resolve) => {
    pick.onDidHide(() => {
      stop();
      pick.dispose();
      resolve();
    });
  });
}

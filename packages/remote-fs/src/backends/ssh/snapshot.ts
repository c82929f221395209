import type { Context, Key } from "../../contract/backend";
import { joinKey } from "../../contract/keys";
import { encodeName } from "../../text/names";
import { checkPermitted, isShown } from "../disk/links";
import { newToken } from "../disk/lock-format";
import type { Host } from "./host";
import { DESCRIBE } from "./libraries";
import { namedRecords, type StatRecord } from "./records";
import { isName } from "./reply";

const MAX_REPLY_BYTES = 256 * 1024 * 1024;

/** A folder's times move with every lock made in it, and its children speak for themselves. */
const stampOf = ({ type, mode, text }: StatRecord): string =>
  type === "directory" ? `folder ${mode}` : text;

export async function snapshot(
  host: Host,
  context: Context,
  keys: readonly Key[],
): Promise<Map<Key, string>> {
  const token = newToken();
  const reply = await host.ask({
    libraries: DESCRIBE,
    name: "fs_snapshot",
    args: [host.root(context), token, ...keys.map(encodeName)],
    readOnly: true,
    signal: context.signal,
    maxBytes: MAX_REPLY_BYTES,
  });
  const watched = new Map<string, { key: Key; real: Key }[]>();
  for (const key of keys) {
    const verdict = reply.verdict();
    if (verdict.real !== undefined && ["ENOENT", "ENOTDIR"].includes(verdict.code)) {
      checkPermitted(context, key, verdict.real, "read");
      continue;
    }
    const real = reply.accept(context, key, "read", verdict);
    const path = reply.field();
    watched.set(path, [...(watched.get(path) ?? []), { key, real }]);
  }

  const stamps = new Map<Key, string>();
  const records = new Map(namedRecords(reply, token));
  // `/` is always asked about, so that a tool that failed cannot pass for files that are gone.
  if (!records.has("/")) throw reply.failure("FAILED", keys[0] ?? "");
  for (const [path, record] of records) {
    const slash = path.lastIndexOf("/");
    const name = path.slice(slash + 1);
    for (const { key, real } of isName(name)
      ? (watched.get(path.slice(0, slash) || "/") ?? [])
      : []) {
      if (isShown(context, key, real, name)) stamps.set(joinKey(key, name), stampOf(record));
    }
  }
  // A watched link stands for what it leads to, even if its folder is watched too.
  for (const [path, names] of watched) {
    const record = records.get(path);
    if (record) for (const { key } of names) stamps.set(key, stampOf(record));
  }
  return stamps;
}

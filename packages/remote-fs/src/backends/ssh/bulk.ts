import { INLINE_BYTES, printfFormat } from "@champ/remote-shell";
import type { Backend, Context, Key, Saved, SaveOptions } from "../../contract/backend";
import { nameOf, parentOf } from "../../contract/keys";
import { encodeName } from "../../text/names";
import { LOCK_NAME_BYTES, newToken, refuseInternal } from "../disk/lock-format";
import { approval } from "./change";
import type { Host } from "./host";
import { BULK } from "./libraries";
import { type Answer, Merger } from "./merger";
import { parseRecord, toMetadata } from "./records";
import { write } from "./save";

/** Fewer are as quick one by one. */
const MIN_FILES = 3;
const REQUEST = { files: 500, bytes: 8 * 1024 * 1024, keyCharacters: 48_000 };
const FILE_REPLY_BYTES = 512;

interface Write {
  context: Context;
  key: Key;
  bytes: Uint8Array;
  options: SaveOptions;
}

/** Each word in single quotes, and the comment by which `fs_upload_many` knows that it has them all. */
function quoted(words: readonly (string | Buffer)[], token: string): Buffer {
  const text = words.map((word) => (typeof word === "string" ? word : word.toString("latin1")));
  return Buffer.from(
    `'${text.map((word) => word.replaceAll("'", "'\\''")).join("' '")}' #${token}`,
    "latin1",
  );
}

/** Gives what was saved. The host has left the others for `write`. */
async function writeMany(
  host: Host,
  context: Context,
  writes: Write[],
): Promise<Map<Write, Saved>> {
  const token = newToken();
  const folders = [...new Set(writes.map(({ key }) => parentOf(key)))];
  const numbers = new Map(folders.map((folder, index) => [folder, String(index + 1)]));
  const policed = writes.find((item) => item.context.permits)?.context ?? context;
  const args = [
    host.root(context),
    token,
    String(folders.length),
    ...folders.flatMap((folder) => [encodeName(folder), approval(policed, folder)]),
    ...writes.flatMap(({ key, bytes, options }) => [
      numbers.get(parentOf(key)) ?? "",
      encodeName(nameOf(key)),
      options.expected ? "absent" : "",
      String(bytes.length),
      String(options.mode ?? ""),
      printfFormat(bytes),
    ]),
  ];
  const large = args.reduce((sum, { length }) => sum + length, 0) > INLINE_BYTES;
  const request = large
    ? { name: "fs_upload_many", args: [token], input: [quoted(args, token)] }
    : { name: "fs_write_many", args };
  const maxBytes = writes.length * FILE_REPLY_BYTES;
  const reply = await host.ask(
    { ...request, libraries: BULK, signal: context.signal, maxBytes },
    large,
  );

  const saved = new Map<Write, Saved>();
  for (const item of writes) {
    const access = reply.oneOf("w", "r", "");
    if (!access) continue;
    const metadata = toMetadata(parseRecord(reply, reply.field()), { writable: access === "w" });
    saved.set(item, { atomic: true, metadata });
  }
  return saved;
}

async function send(host: Host, writes: [Write, ...Write[]]): Promise<Answer<Saved | null>[]> {
  const counts = new Map<Key, number>();
  for (const { key } of writes) counts.set(key, (counts.get(key) ?? 0) + 1);
  // Writes to one key go one by one, which keeps their order.
  const distinct = writes.filter(({ key }) => counts.get(key) === 1);
  const saved =
    distinct.length >= MIN_FILES ? await writeMany(host, writes[0].context, distinct) : undefined;
  return writes.map(
    (item) => () =>
      saved?.get(item) ?? write(host, item.context, item.key, item.bytes, item.options),
  );
}

const signals = new WeakMap<AbortSignal, number>();
let signalCount = 0;

function numberOf(signal: AbortSignal | undefined): number {
  if (signal && !signals.has(signal)) signals.set(signal, ++signalCount);
  return (signal && signals.get(signal)) ?? 0;
}

/** Saves files, merging the small writes that arrive together. Each is still all or nothing. */
export function writer(host: Host): Backend["write"] {
  const merger = new Merger<Write, Saved | null>({
    // A signal stops a whole request, so only writes that share one can travel together.
    groupOf: ({ context }) =>
      `${numberOf(context.signal)} ${host.root(context).toString("latin1")}`,
    weigh: ({ key, bytes }) =>
      Math.max(1 / REQUEST.files, bytes.length / REQUEST.bytes, key.length / REQUEST.keyCharacters),
    send: (writes) => send(host, writes),
  });
  return async (context, key, bytes, options) => {
    refuseInternal(key);
    const ordinary =
      key !== "" &&
      bytes.length <= INLINE_BYTES &&
      typeof options.expected !== "object" &&
      encodeName(nameOf(key)).length <= LOCK_NAME_BYTES;
    return ordinary
      ? merger.add({ context, key, bytes, options }, context.signal)
      : write(host, context, key, bytes, options);
  };
}

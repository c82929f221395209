import type { Backend } from "../../contract/backend";
import type { Metadata } from "../../contract/records";
import { encodeName } from "../../text/names";
import { nullIfAbsent } from "../disk/errors";
import { type Host, KEY_REPLY_BYTES } from "./host";
import { type Asked, keyMerger, soleSignal } from "./key-merger";
import { DESCRIBE } from "./libraries";
import type { Answer } from "./merger";
import { parseRecord, readKind, toMetadata, underPolicy } from "./records";

async function statMany(host: Host, asked: [Asked, ...Asked[]]): Promise<Answer<Metadata>[]> {
  const reply = await host.ask({
    libraries: DESCRIBE,
    name: "fs_describe",
    args: [host.root(asked[0].context), ...asked.map(({ key }) => encodeName(key))],
    readOnly: true,
    signal: soleSignal(asked),
    maxBytes: asked.length * KEY_REPLY_BYTES,
  });
  const heads = asked.map((item) => {
    const verdict = reply.verdict();
    return { item, verdict, kind: verdict.code === "ok" ? readKind(reply) : undefined };
  });
  const records = reply.field().split("\n", asked.length + 1);
  // If one vanished before it was described, there is no telling which record is whose.
  const aligned = records.length === heads.filter(({ kind }) => kind).length;

  return heads.map(({ item, verdict, kind }) => {
    const text = kind && aligned && records.shift();
    return async () => {
      reply.accept(item.context, item.key, "read", verdict);
      if (text)
        return toMetadata(parseRecord(reply, text), underPolicy(item.context, item.key, kind));
      if (asked.length === 1) throw reply.failure("FAILED", item.key);
      const [answer] = await statMany(host, [item]);
      return (answer as Answer<Metadata>)();
    };
  });
}

/** Describes entries, merging the calls that arrive together. */
export function describer(host: Host): Backend["stat"] {
  const merged = keyMerger<Asked, Metadata>(host, (asked) => statMany(host, asked));
  return (context, key) => nullIfAbsent(merged({ context, key }));
}

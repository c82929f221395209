import type { Backend, BackendCore, Key } from "../contract/backend";
import { hasCode } from "../contract/errors";
import { joinKey } from "../contract/keys";
import type { Metadata } from "../contract/records";

/** A folder's time is left out: its children speak for themselves. */
export const signatureOf = ({ type, sizeBytes, mode, updatedAt }: Metadata): string =>
  type === "directory" ? type : `${type} ${sizeBytes} ${mode} ${updatedAt.getTime()}`;

/** For a folder that is gone, or is no longer one. */
export function noEntries(error: unknown): [] {
  if (hasCode(error, "ENOENT", "ENOTDIR")) return [];
  throw error;
}

export function deriveSnapshot(core: BackendCore): Pick<Backend, "snapshot"> {
  return {
    async snapshot(context, keys) {
      const snapshot = new Map<Key, string>();
      const look = async (key: Key) => {
        const metadata = await core.stat(context, key);
        if (!metadata) return;
        snapshot.set(key, signatureOf(metadata));
        if ((metadata.targetType ?? metadata.type) !== "directory") return;
        for (const entry of await core.list(context, key).catch(noEntries)) {
          snapshot.set(joinKey(key, entry.name), signatureOf(entry));
        }
      };
      await Promise.all(keys.map(look));
      return snapshot;
    },
  };
}

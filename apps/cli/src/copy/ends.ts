import { posix } from "node:path";
import type { FileInfo } from "@champ/remote-fs";
import { CliError, notFound } from "../session/failure";
import type { Destination } from "../targets/destination";
import type { Place } from "../targets/place";
import { diskOf } from "./disk";

const MAX_LINK_HOPS = 40;

/** Where one copy comes from and goes to, and what is at each end. */
export interface Ends {
  source: Place;
  root: FileInfo;
  destination: Place;
  /** The destination itself, or a name in it. */
  path: string;
  present: FileInfo | null;
}

/** Only the links that the user named are followed. */
export async function findEnds(
  source: Place,
  destination: Destination,
  path: string,
  signal: AbortSignal,
): Promise<Ends> {
  const [root, present] = await Promise.all([
    source.files.statFile(source.path, { signal }).then((entry) => follow(source, entry, signal)),
    path === destination.path
      ? follow(destination, destination.entry, signal)
      : destination.files.statFile(path, { signal }),
  ]);
  if (!root) throw notFound(source.target);
  return { source, root, destination, path, present };
}

async function follow(
  place: Place,
  first: FileInfo | null,
  signal: AbortSignal,
): Promise<FileInfo | null> {
  let entry = first;
  for (let hops = 0; entry?.linkTarget !== undefined; hops++) {
    if (hops === MAX_LINK_HOPS) throw new CliError("ELOOP", `${place.target} is a loop of links.`);
    const folder = await diskOf(place).realFolder(posix.dirname(entry.path));
    entry = await place.files.statFile(posix.resolve(folder, entry.linkTarget), { signal });
  }
  return entry;
}

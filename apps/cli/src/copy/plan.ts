import { posix } from "node:path";
import type { FileInfo, Metadata } from "@champ/remote-fs";
import { CliError, notFound } from "../failure";
import type { Place } from "../place";
import { diskOf } from "./disk";

const MAX_ENTRIES = 2_000_000;
const MAX_LINK_HOPS = 40;

export interface Item extends Pick<Metadata, "type" | "mode" | "sizeBytes" | "linkTarget"> {
  from: string;
  to: string;
  /** Something is at `to` already. */
  exists: boolean;
}

/** Reports a failure that spoils one entry only, and gives `undefined`. It rethrows any other. */
export type Attempt = <Result>(work: () => Promise<Result>) => Promise<Result | undefined>;

/**
 * Lists all that is to be copied, parents first, before anything is written. The source's listing is
 * not trusted: each `to` is made of checked names, and leads through no link below the destination.
 */
export async function plan(
  source: Place,
  destination: Place,
  start: string,
  attempt: Attempt,
  signal: AbortSignal,
) {
  const [root, present] = await Promise.all([
    followLinks(source, signal),
    start === destination.path
      ? followLinks(destination, signal)
      : destination.files.statFile(start, { signal }),
  ]);
  if (!root) throw notFound(source.target);
  const items: Item[] = [];
  let seen = 0;

  async function visit(
    entry: Metadata,
    from: string,
    to: string,
    there?: Metadata | null,
  ): Promise<void> {
    const obstacle = obstacleTo(entry, there);
    if (obstacle) throw new CliError("NOT_COPIED", `${from} was not copied to ${to}: ${obstacle}.`);
    const { type, mode, sizeBytes, linkTarget } = entry;
    // As with cp, set-id bits are dropped: the copy has another owner.
    const item = {
      type,
      mode: mode & 0o1777,
      sizeBytes,
      linkTarget,
      from,
      to,
      exists: Boolean(there),
    };
    if (type !== "directory") return void items.push(item);

    const [children, existing] = await Promise.all([
      source.files.listDirectory(from, { signal }),
      there ? destination.files.listDirectory(to, { signal }) : [],
    ]);
    seen += children.length;
    if (seen > MAX_ENTRIES) {
      throw new CliError(
        "TOO_MANY",
        `${source.target} has over ${MAX_ENTRIES} entries. Copy it in parts.`,
        2,
      );
    }
    checkNames(from, children);
    items.push(item);
    const byName = new Map(existing.map((each) => [each.name, each]));
    // On a disk that ignores case, a link may answer to a name that it is not listed under.
    const hasLinks = existing.some((each) => each.type === "symlink");
    const visitChild = async (child: FileInfo) => {
      const path = destination.files.resolvePath(posix.join(to, child.name));
      const other =
        byName.get(child.name) ??
        (hasLinks ? await destination.files.statFile(path, { signal }) : null);
      await visit(child, posix.join(from, child.name), path, other);
    };
    await Promise.all(children.map((child) => attempt(() => visitChild(child))));
  }

  await visit(root, source.path, start, present);
  return items;
}

/** Only for a link that the user named. */
async function followLinks(place: Place, signal: AbortSignal): Promise<FileInfo | null> {
  let path = place.path;
  for (let hops = 0; hops < MAX_LINK_HOPS; hops++) {
    const entry = await place.files.statFile(path, { signal });
    if (entry?.linkTarget === undefined) return entry;
    path = posix.resolve(await diskOf(place).realFolder(posix.dirname(path)), entry.linkTarget);
  }
  throw new CliError("ELOOP", `${place.target} is a loop of links.`);
}

function obstacleTo({ type }: Metadata, there?: Metadata | null): string | undefined {
  if (type === "other") return "it is a FIFO, socket or device";
  if (!there || there.type === type || (type === "symlink" && there.type === "file"))
    return undefined;
  const kinds = { symlink: "link", directory: "folder", file: "file", other: "special file" };
  return `a ${kinds[there.type]} is in the way; remove it first`;
}

function checkNames(folder: string, entries: readonly FileInfo[]): void {
  const forbidden = process.platform === "win32" ? /^$|[/\\:\0]|[. ]$/ : /^\.{0,2}$|[/\0]/;
  const names = new Set<string>();
  for (const { name } of entries) {
    if (forbidden.test(name) || names.has(name)) {
      const message = `${folder} was not copied: it lists ${JSON.stringify(name)}, which is repeated or is no file name here.`;
      throw new CliError("BAD_LISTING", message);
    }
    names.add(name);
  }
}

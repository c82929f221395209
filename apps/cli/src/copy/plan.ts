import { posix } from "node:path";
import type { FileInfo, Metadata } from "@champ/remote-fs";
import { CliError } from "../session/failure";
import type { Ends } from "./ends";
import { copiedMode, isFileName } from "./names";

export const MAX_ENTRIES = 2_000_000;

export interface Item extends Pick<Metadata, "type" | "mode" | "sizeBytes" | "linkTarget"> {
  from: string;
  to: string;
  /** Something is at `to` already. */
  exists: boolean;
  /** That is read-only, so it cannot be replaced, but has the right size. */
  mayBeDone: boolean;
  isSetId: boolean;
}

/** Reports a failure that spoils one entry only, and gives `undefined`. It rethrows any other. */
export type Attempt = <Result>(work: () => Promise<Result>) => Promise<Result | undefined>;

/**
 * Lists all that is to be copied, parents first, before anything is written. The source's listing is
 * not trusted: each `to` is made of checked names, and leads through no link below the destination.
 */
export async function plan(
  { source, destination, path: start, root, present }: Ends,
  attempt: Attempt,
  signal: AbortSignal,
) {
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
    const item = {
      type,
      mode: copiedMode(mode),
      sizeBytes,
      linkTarget,
      from,
      to,
      exists: Boolean(there),
      mayBeDone: there?.isReadonly === true && there.sizeBytes === sizeBytes,
      isSetId: mode !== copiedMode(mode),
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

function obstacleTo({ type }: Metadata, there?: Metadata | null): string | undefined {
  if (type === "other") return "it is a FIFO, socket or device";
  if (!there || there.type === type || (type === "symlink" && there.type === "file"))
    return undefined;
  const kinds = { symlink: "link", directory: "folder", file: "file", other: "special file" };
  return `a ${kinds[there.type]} is in the way; remove it first`;
}

function checkNames(folder: string, entries: readonly FileInfo[]): void {
  const names = new Set<string>();
  for (const { name } of entries) {
    if (!isFileName(name) || names.has(name)) {
      const message = `${folder} was not copied: it lists ${JSON.stringify(name)}, which is repeated or is no file name here.`;
      throw new CliError("BAD_LISTING", message);
    }
    names.add(name);
  }
}

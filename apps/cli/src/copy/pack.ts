import {
  createReadStream,
  lstatSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
} from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { Header, type HeaderData } from "tar/header";
import { Pax } from "tar/pax";
import type { Amount } from "../output/progress";
import { copiedMode, suitsArchive } from "./names";

const BLOCK = 512;
const CHUNK_BYTES = 256 * 1024;

interface Member extends HeaderData {
  size: number;
  source: string;
}

/** A local tree, parents first, under the name `tree`. Throws if an archive cannot carry it. */
export async function listTree(root: string, total: Amount): Promise<Member[]> {
  const members: Member[] = [];
  async function visit(source: string, path: string, stats: Stats): Promise<void> {
    const member = { source, path, mode: copiedMode(stats.mode), size: 0 };
    const linkpath = stats.isSymbolicLink() ? readlinkSync(source) : "";
    if (!suitsArchive(`${path}/${linkpath}`))
      throw new Error(`${source} does not suit an archive.`);
    if (linkpath) members.push({ ...member, type: "SymbolicLink", linkpath });
    else if (stats.isFile()) {
      members.push({ ...member, type: "File", size: stats.size });
      total.files++;
      total.bytes += stats.size;
    } else {
      members.push({ ...member, type: "Directory" });
      for (const name of await readdir(source)) {
        await visit(join(source, name), `${path}/${name}`, lstatSync(join(source, name)));
      }
    }
  }
  await visit(root, "tree", statSync(root));
  return members;
}

/** The members as a tar stream, in chunks of a useful size, followed by an entry named `done`. */
export async function* pack(
  members: Promise<readonly Member[]>,
  done: Amount,
): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let waiting = 0;
  for (const member of await members) {
    parts.push(...headers(member));
    if (member.type === "File") {
      let length = 0;
      const isSmall = member.size <= CHUNK_BYTES;
      const content = isSmall
        ? [readFileSync(member.source)]
        : createReadStream(member.source, { highWaterMark: CHUNK_BYTES });
      for await (const chunk of content) {
        length += chunk.length;
        // More than the header promised would be read as further entries.
        if (length > member.size) break;
        parts.push(chunk);
        done.bytes += chunk.length;
        waiting += chunk.length + BLOCK;
        if (waiting < CHUNK_BYTES) continue;
        yield Buffer.concat(parts);
        [parts, waiting] = [[], 0];
      }
      if (length !== member.size) throw new Error(`${member.source} changed while it was read.`);
      parts.push(Buffer.alloc((BLOCK - (length % BLOCK)) % BLOCK));
      done.files++;
    }
  }
  const last = headers({ path: "done", type: "File", mode: 0o600, size: 0 });
  yield Buffer.concat([...parts, ...last, Buffer.alloc(2 * BLOCK)]);
}

function headers({ path, type, mode, size, linkpath }: HeaderData): Buffer[] {
  const block = Buffer.alloc(BLOCK);
  const needsPax = new Header({
    path,
    type,
    mode,
    size,
    linkpath,
    uid: 0,
    gid: 0,
    mtime: new Date(),
  }).encode(block);
  return needsPax ? [new Pax({ path, size, linkpath }).encode(), block] : [block];
}

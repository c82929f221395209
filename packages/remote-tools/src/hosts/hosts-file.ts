import { mkdir, open, realpath } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { codeOf, messageOf, ToolError } from "../calls/results";
import {
  type HostEntry,
  type HostEntryInput,
  type HostProblem,
  parseHostEntries,
} from "./host-entry";
import { HostsDocument } from "./hosts-document";
import { defaultHostsFile } from "./user-folders";

const MAX_BYTES = 4 * 1024 * 1024;
const SAVE_ATTEMPTS = 20;

export interface HostsFile {
  path: string;
  exists: boolean;
  /** The valid entries. */
  entries: HostEntry[];
  /** What is wrong with the others, each message starting with the file and line. */
  problems: HostProblem[];
  /** The array as written. Give this to `HostRegistry`, which then refuses the bad entries' hosts. */
  raw: unknown[];
}

async function readBytes(path: string): Promise<Buffer | null> {
  try {
    const file = await open(path);
    try {
      if ((await file.stat()).size > MAX_BYTES) throw new Error("it is larger than 4 MiB");
      return await file.readFile();
    } finally {
      await file.close();
    }
  } catch (error) {
    if (codeOf(error) === "ENOENT") return null;
    throw new ToolError("BAD_HOSTS_FILE", `${path} cannot be read: ${messageOf(error)}`);
  }
}

/** Windows PowerShell saves UTF-16 with a byte order mark. A changed file is saved as UTF-8. */
function documentOf(path: string, bytes: Buffer | null): HostsDocument {
  const mark = bytes?.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  let text: string | undefined;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes ?? undefined);
  } catch {}
  if (text === undefined || text.includes("\0")) {
    throw new ToolError("BAD_HOSTS_FILE", `${path} is not in UTF-8. Save it with that encoding.`);
  }
  return new HostsDocument(path, text);
}

/** A missing file has no hosts. One that is not valid JSON rejects, naming the line. */
export async function loadHostsFile(path = defaultHostsFile()): Promise<HostsFile> {
  const bytes = await readBytes(path);
  const { entries, problems, raw } = documentOf(path, bytes);
  return { path, exists: bytes !== null, entries, problems, raw };
}

/** Saves by compare-and-set, so that a change made meanwhile is not lost. */
async function change(path: string, edit: (document: HostsDocument) => string | undefined) {
  const { LocalFileSystem } = await import("@champ/remote-fs");
  for (let attempt = 0; attempt < SAVE_ATTEMPTS; attempt++) {
    const bytes = await readBytes(path);
    const text = edit(documentOf(path, bytes));
    if (text === undefined) return false;
    const [problem] = new HostsDocument(path, text).problems;
    if (problem) throw new ToolError("BAD_HOSTS_FILE", `Nothing was saved. ${problem.message}`);
    if (!bytes) {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await (await open(path, "a", 0o600)).close();
    }
    const real = await realpath(path);
    const folder = new LocalFileSystem({ root: dirname(real) });
    if (await folder.writeFileIfContentMatches("", basename(real), bytes ?? "", text)) return true;
  }
  throw new ToolError("EBUSY", `${path} keeps changing. Try again.`);
}

/** Adds all or none, keeping the file's comments. A file with anything wrong in it is left alone. */
export async function addHosts(
  entries: readonly HostEntryInput[],
  path = defaultHostsFile(),
): Promise<void> {
  const [problem] = parseHostEntries(entries).problems;
  if (problem) throw new ToolError("BAD_HOST_ENTRY", problem.message.replace(/^[^.:]*\./, ""));
  await change(path, (document) => {
    const taken = document.entries.find(({ name }) => entries.some((entry) => entry.name === name));
    if (taken) throw new ToolError("HOST_EXISTS", `${path} already has a host "${taken.name}".`);
    return entries.length > 0 ? document.adding(entries) : undefined;
  });
}

/** False if there is no such entry. It may be a bad one, as long as the rest of the file is sound. */
export function removeHost(name: string, path = defaultHostsFile()): Promise<boolean> {
  return change(path, (document) => document.removing(name));
}

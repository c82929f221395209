import * as fs from "node:fs";
import { join, posix } from "node:path";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import type { Amount } from "../output/progress";
import { copiedMode, isFileName, suitsArchive } from "./names";
import { MAX_ENTRIES } from "./plan";

const PAX_RECORDS = /^(\d+ [^=\n]+=[^\n]*\n)+$/;

/**
 * Unpacks a host's archive of `.` as a new folder, which appears whole or not at all. The archive is
 * not trusted: each entry must be new, and must lie in a folder that an earlier entry made.
 */
export async function unpack(
  archive: AsyncIterable<Buffer>,
  stage: string,
  target: string,
  done: Amount,
) {
  const folderModes = new Map<string, number>();
  const files = new Set<string>();
  let entries = 0;
  let descriptor: number | undefined;
  let failure: unknown;
  let ended = false;
  let isFirst = true;

  function add(entry: ReadEntry): void {
    const { type, linkpath = "" } = entry;
    const name = entry.path.replace(/\/$/, "");
    const isRoot = name === "." && entries === 0;
    const isPlaced = folderModes.has(posix.dirname(name)) && isFileName(posix.basename(name));
    if (
      !(isRoot ? type === "Directory" : isPlaced) ||
      !suitsArchive(`${name}/${linkpath}`) ||
      ++entries > MAX_ENTRIES
    ) {
      throw new Error(`${name} does not belong in the archive.`);
    }
    const path = join(stage, "tree", name);
    const mode = copiedMode(entry.mode ?? 0o600);
    if (type === "Directory") {
      fs.mkdirSync(path);
      folderModes.set(name, mode);
    } else if (type === "SymbolicLink") fs.symlinkSync(linkpath, path);
    else if (type === "Link" && files.has(linkpath)) {
      fs.copyFileSync(join(stage, "tree", linkpath), path, fs.constants.COPYFILE_EXCL);
      done.files++;
    } else if (type === "File") {
      const file = fs.openSync(path, "wx");
      descriptor = file;
      fs.fchmodSync(file, mode);
      files.add(name);
      entry.on("end", () => {
        descriptor = undefined;
        fs.closeSync(file);
        done.files++;
      });
      entry.on("data", (chunk) => {
        fs.writeFileSync(file, chunk);
        done.bytes += chunk.length;
      });
    } else throw new Error(`${name} is of a kind that is not unpacked.`);
    entry.resume();
  }

  // The parser calls all of these from within `write`, so what they throw ends the loop below.
  const parser = new Parser({ strict: true, onReadEntry: add })
    .on("eof", () => (ended = true))
    .on("error", (error) => (failure ??= error))
    .on("ignoredEntry", () => (failure ??= new Error("An entry is of an unknown kind.")))
    .on("meta", (text: string) => {
      // It would skip a record that holds a newline, and so shorten a name.
      if (/^\d+ [^=\n]+=/.test(text) && !PAX_RECORDS.test(text))
        failure ??= new Error("A name holds a newline.");
    });

  fs.mkdirSync(join(stage, ".."), { recursive: true });
  fs.mkdirSync(stage, 0o700);
  try {
    for await (const chunk of archive) {
      // A compressed archive would be unpacked later, outside this loop and its checks.
      if (isFirst && !/^[.P]/.test(chunk.toString("latin1", 0, 1)))
        throw new Error("It is not a plain archive.");
      isFirst = false;
      if (!ended) parser.write(chunk);
      if (failure) throw failure;
    }
    if (!ended || entries === 0) throw new Error("The archive is not whole.");
    if (fs.lstatSync(target, { throwIfNoEntry: false })) throw new Error(`${target} has appeared.`);
    const [[, rootMode = 0o700] = [], ...inner] = folderModes;
    for (const [name, mode] of inner.reverse()) fs.chmodSync(join(stage, "tree", name), mode);
    // Moving a folder takes the right to write to it.
    fs.chmodSync(join(stage, "tree"), rootMode | 0o200);
    fs.renameSync(join(stage, "tree"), target);
    fs.chmodSync(target, rootMode);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
    fs.rmSync(stage, { recursive: true, force: true });
  }
}

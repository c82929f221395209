import { posix } from "node:path";
import type { GlobResult } from "@champ/remote-fs";
import type { Place } from "../files/uris";
import type { Services } from "../services";
import { livePick } from "./live-pick";
import { rankPaths, splitLine } from "./ranking";
import { summarise } from "./summary";

const MAX_HITS = 200;
const MAX_LABEL = 300;
const ignored = { icon: "exclude", label: "with ignored files" };

const titleOf = (action: string, { host, path }: Place) =>
  `${action} ${posix.basename(path) || "/"} on ${host}`;

export async function searchOnHost({ files }: Services, folder: Place): Promise<void> {
  const { host, path: directory } = folder;
  await livePick({
    title: titleOf("Search", folder),
    placeholder: "Text to find. A capital letter makes case count.",
    delayMs: 200,
    toggles: {
      regex: { icon: "regex", label: "regular expression" },
      word: { icon: "whole-word", label: "whole word" },
      ignored,
    },
    async find(text, on, signal) {
      if (!text) return { hits: [] };
      const { matches, totalMatches, skipped } = await files.of(host).grepFilesWithOptions(text, {
        directory,
        smartCase: true,
        fixedStrings: !on.has("regex"),
        wholeWord: on.has("word"),
        includeIgnored: on.has("ignored"),
        limit: MAX_HITS,
        maxBytes: 1024 * 1024,
        signal,
      });
      const hits = matches.map(({ path, lineNumber, line }) => ({
        label: line.trim().slice(0, MAX_LABEL),
        detail: `${posix.relative(directory, path)}:${lineNumber}`,
        place: { host, path },
        line: lineNumber,
      }));
      return { hits, summary: summarise("result", hits.length, totalMatches, skipped) };
    },
  });
}

export async function goToFile({ files }: Services, folder: Place): Promise<void> {
  const { host, path: directory } = folder;
  const prefix = posix.join(directory, "/");
  const closed = new AbortController();
  // The host is asked once for its names. Typing only narrows them.
  const listings = new Map<boolean, Promise<GlobResult>>();
  const list = (includeIgnored: boolean) => {
    const options = { directory, includeIgnored, limit: Infinity, signal: closed.signal };
    const listing = listings.get(includeIgnored) ?? files.of(host).glob("*", options);
    listings.set(includeIgnored, listing);
    return listing;
  };
  await livePick({
    title: titleOf("Go to File in", folder),
    placeholder: "Part of a file's name or path. Add :LINE to go to a line.",
    delayMs: 0,
    toggles: { ignored },
    async find(text, on, signal) {
      const { paths, skipped } = await list(on.has("ignored"));
      signal.throwIfAborted();
      const { name, line } = splitLine(text);
      const ranked = rankPaths(
        paths.map((path) => path.slice(prefix.length)),
        name,
      );
      const hits = ranked.slice(0, MAX_HITS).map((path) => ({
        label: posix.basename(path),
        description: path.slice(0, Math.max(0, path.lastIndexOf("/"))),
        place: { host, path: prefix + path },
        line,
      }));
      return { hits, summary: summarise("file", hits.length, ranked.length, skipped) };
    },
  });
  closed.abort();
}

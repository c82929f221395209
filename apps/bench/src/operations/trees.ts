import { existsSync } from "node:fs";
import { onHost } from "../clients/product";
import { lineCount, mentions, same, sameTree } from "../fixtures/checks";
import { count } from "../report/units";
import type { Operation } from "./operation";

/** The tools give one page and the total; the library and the CLI give everything. */
const reports = (total: number) => (output: string) =>
  mentions(output.replaceAll(",", ""), `${total} `);
const prints = (lines: number) => (output: string) => same(lineCount(output), lines);

export const list: Operation = ({ site, via, host }, entries) => {
  const directory = host.sharedFolder(entries);
  return {
    title: `List ${count(entries)}`,
    contenders: [
      via.library(
        () => via.files.listDirectory(directory),
        ({ length }) => same(length, entries),
      ),
      ...via.toolAndMcp("remote_list_directory", { directory }, reports(entries)),
      via.cli(["ls", "-l", onHost(site, directory)], prints(entries)),
    ],
  };
};

export const glob: Operation = ({ site, via, host }, entries) => {
  const [directory, pattern] = [host.sharedFolder(entries), "*.txt"];
  return {
    title: `Glob ${count(entries)} files`,
    contenders: [
      via.library(
        () => via.files.glob(pattern, { directory, limit: Infinity }),
        ({ paths }) => same(paths.length, entries),
      ),
      ...via.toolAndMcp("remote_glob", { pattern, directory }, reports(entries)),
      via.cli(["find", onHost(site, directory), pattern], prints(entries)),
    ],
  };
};

export const grep: Operation = ({ site, via, host }, matches) => {
  const [directory, pattern] = [`matches-${matches}`, "page [0-9]+"];
  host.tree(directory, matches / 100, 100, 100);
  return {
    title: `Grep with ${count(matches)} matches`,
    contenders: [
      via.library(
        () => via.files.grepFilesWithOptions(pattern, { directory, maxBytes: Infinity }),
        (found) => same(found.matches.length, matches),
      ),
      ...via.toolAndMcp("remote_grep", { pattern, directory }, reports(matches)),
      via.cli(["grep", pattern, onHost(site, directory)], prints(matches)),
    ],
  };
};

export const copy: Operation = ({ site, via, host }, files) => {
  const source = host.sharedFolder(files);
  const copied = () => sameTree(site, host.path(source), host.path("copied"));
  return {
    title: `Copy ${count(files)} files on the host`,
    before: () => host.remove("copied"),
    contenders: [
      via.library(() => via.files.copy(source, "copied"), copied),
      via.cli(["cp", onHost(site, source), onHost(site, "copied")], copied),
    ],
  };
};

export const remove: Operation = ({ site, via, host }, files) => {
  const gone = () => same(existsSync(host.path("doomed")), false);
  return {
    title: `Delete ${count(files)} files`,
    before: () => host.tree("doomed", files, 0, 100),
    contenders: [
      via.library(() => via.files.deleteFile("doomed", { recursive: true }), gone),
      via.cli(["rm", "-r", onHost(site, "doomed")], gone),
    ],
  };
};

export const watch: Operation = ({ via, host }, entries) => {
  const folder = host.sharedFolder(entries);
  const paths = Array.from({ length: entries }, (_, index) => `${folder}/file-${index}.txt`);
  async function untilNoticed() {
    let notice: (paths: string[]) => void = () => {};
    const noticed = new Promise<string[]>((resolve) => (notice = resolve));
    const watcher = await via.files.watch(
      paths,
      (changes) => notice(changes.map(({ path }) => path)),
      { intervalMs: 1 },
    );
    host.write(`${folder}/file-0.txt`, "");
    return noticed.finally(() => watcher.close());
  }
  return {
    title: `Watch ${count(entries)} paths until a change`,
    before: () => host.write(`${folder}/file-0.txt`, "old\n"),
    contenders: [via.library(untilNoticed, (changed) => same(changed.join(), `/${paths[0]}`))],
  };
};

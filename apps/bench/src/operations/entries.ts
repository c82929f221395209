import { existsSync } from "node:fs";
import { onHost } from "../clients/product";
import { mentions, same } from "../fixtures/checks";
import { SMALL } from "../fixtures/log";
import type { Job, Stage } from "./operation";

/** Operations on one entry, which have no size to vary. */
export function entryJobs({ site, via, host }: Stage): Job[] {
  const { files } = via;
  const [from, to] = [onHost(site, "from"), onHost(site, "to")];
  const there = (name: string, expected: boolean) => () =>
    same(existsSync(host.path(name)), expected);
  const moved = () => same(host.read("to"), SMALL);
  function before() {
    host.write("from", SMALL);
    host.remove("to");
  }
  const pairs = {
    Stat: [
      via.library(
        () => files.statFile("from"),
        (found) => same(found?.sizeBytes, SMALL.length),
      ),
      via.cli(["stat", "--json", from], (output) => mentions(output, `:${SMALL.length},`)),
    ],
    "Make a folder": [
      via.library(() => files.createDirectory("to"), there("to", true)),
      via.cli(["mkdir", to], there("to", true)),
    ],
    Rename: [
      via.library(() => files.rename("from", "to"), moved),
      via.cli(["mv", from, to], moved),
    ],
    "Copy a file on the host": [
      via.library(() => files.copy("from", "to"), moved),
      via.cli(["cp", from, to], moved),
    ],
    "Delete a file": [
      via.library(() => files.deleteFile("from"), there("from", false)),
      via.cli(["rm", from], there("from", false)),
    ],
  };
  return Object.entries(pairs).map(([title, contenders]) => ({ title, contenders, before }));
}

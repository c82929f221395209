import * as disk from "node:fs";
import { join } from "node:path";
import { canRun } from "@champ/test-lab";
import { describe, it, type TestContext } from "vitest";
import { forSession, SshFileSystem } from "../../src";
import { useHost } from "./rig";

const OPTIONS = { otherUser: true, sudo: "no-password" } as const;

describe.skipIf(!canRun(OPTIONS))("what another account leaves in /tmp", () => {
  const host = useHost(OPTIONS);

  /** A file with two names, whose lock in /tmp is another account's and holds a file. */
  function occupied({ onTestFinished }: TestContext) {
    const root = host.lab.folder({ f: "old\n" });
    disk.chmodSync(join(root, "f"), 0o644);
    disk.linkSync(join(root, "f"), join(root, "twin"));
    const lock = `/tmp/.champ-lock.${disk.statSync(join(root, "f")).ino}`;
    disk.mkdirSync(lock, 0o700);
    onTestFinished(() => disk.rmSync(lock, { recursive: true, force: true }));
    disk.writeFileSync(join(lock, `${process.pid}.theirs`), "");
    disk.chownSync(lock, host.lab.otherUid, host.lab.otherUid);
    return { root, lock };
  }

  const open = (root: string, who: string) =>
    who === "sudo"
      ? forSession(new SshFileSystem({ connection: host.connection.sudo(), root }), "")
      : host.at(root, who === "ssh" ? "ssh" : "local").files;

  it.concurrent.for(["ssh", "sudo", "local"])(
    "%s: is never entered, and does not stop a save in place",
    async (who, context) => {
      const { root, lock } = occupied(context);
      await open(root, who).writeFile("f", "new");
      context.expect(disk.readFileSync(join(root, "twin"), "utf8")).toBe("new");
      context.expect(disk.readdirSync(lock)).toHaveLength(1);
    },
  );

  it.concurrent("is not followed if it is a link", async (context) => {
    const { root, lock } = occupied(context);
    const bystander = host.lab.folder({ precious: "" });
    disk.rmSync(lock, { recursive: true });
    disk.symlinkSync(bystander, lock);
    disk.lchownSync(lock, host.lab.otherUid, host.lab.otherUid);
    await open(root, "ssh").writeFile("f", "new");
    context.expect(disk.readdirSync(bystander)).toEqual(["precious"]);
  });

  it("does not hold up reads of a file that it cannot write to", async (context) => {
    const { files, requests } = host.at(occupied(context).root);
    context.expect(await files.readFile("f")).toMatchObject({ content: "old\n" });
    const read = await files.readFiles([{ path: "twin", ranges: [{ start: 1, end: 1 }] }]);
    context.expect(read).toMatchObject({ files: [{ content: "old\n" }], failed: [] });
    context.expect(requests).toEqual(["fs_read", "fs_lines"]);
  });

  it.for(["sudo", "local"])("%s: is not swept", async (who, { expect }) => {
    const root = host.lab.folder({ ".champ-tmp.99999999.x/new": "" });
    const theirs = join(root, ".champ-tmp.99999999.x");
    disk.chownSync(theirs, host.lab.otherUid, host.lab.otherUid);
    for (const path of [join(theirs, "new"), theirs]) disk.utimesSync(path, 0, 0);
    await open(root, who).writeFile("f", Buffer.alloc(5e6));
    expect(disk.readdirSync(theirs)).toEqual(["new"]);
  });
});

import { execSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import * as disk from "node:fs";
import { join } from "node:path";
import { quote } from "@champ/remote-shell";
import { canRun } from "@champ/test-lab";
import { describe, expect, it, onTestFinished } from "vitest";
import { SshFileSystem } from "../../src";
import { leftovers, overriding, useHost } from "./rig";

const OPTIONS = { smallDisk: 1024 * 1024, sudo: "no-password" } as const;

describe.skipIf(!canRun(OPTIONS))("a save in place", () => {
  const host = useHost(OPTIONS);

  it.each(["ssh", "local"] as const)(
    "%s: names a whole copy if it fails partway",
    async (backend) => {
      const root = disk.mkdtempSync(join(host.lab.smallDisk, "sparse"));
      onTestFinished(() => disk.rmSync(root, { recursive: true }));
      // A sparse file needs room only once it is overwritten, and there is room for the copy alone.
      const content = randomBytes(700_000);
      disk.writeFileSync(join(root, "f"), "");
      disk.truncateSync(join(root, "f"), content.length);
      disk.linkSync(join(root, "f"), join(root, "twin"));
      host.lab.own(root);

      const error = await host
        .at(root, backend)
        .files.writeFile("f", content)
        .catch((thrown) => thrown);
      expect(leftovers(root)).toEqual([expect.stringMatching(/^champ-unsaved\./)]);
      const copy = join(root, `${leftovers(root)}`);
      expect(error).toMatchObject({ code: "EIO", message: expect.stringContaining(copy) });
      expect(disk.readFileSync(copy).equals(content)).toBe(true);
      expect(disk.statSync(copy).mode & 0o777).toBe(0o600);
    },
  );

  it.each(["ssh", "local"] as const)("%s: saves a file that is a mount point", async (backend) => {
    const source = join(host.lab.folder({ source: "old text" }), "source");
    const { files, root, requests } = host.open({ a: "", mounted: "", z: "" }, backend);
    // The lab's server has mounts of its own.
    const asRoot = async (command: string) => {
      if (backend === "ssh") await host.connection.sudo().exec(command);
      else execSync(command);
    };
    await asRoot(`mount --bind ${quote(source)} ${quote(join(root, "mounted"))}`);
    onTestFinished(() => asRoot(`umount ${quote(join(root, "mounted"))}`));

    const saved = await files.writeFileIfContentMatches("mounted", "old text", "new");
    expect([saved?.atomic, disk.readFileSync(source, "utf8")]).toEqual([false, "new"]);
    requests.length = 0;
    await Promise.all(["a", "mounted", "z"].map((name) => files.writeFile(name, "among many")));
    for (const path of [join(root, "a"), source, join(root, "z")])
      expect(disk.readFileSync(path, "utf8")).toBe("among many");
    // Saving its neighbours a second time could undo another client's save.
    if (backend === "ssh") expect(requests).toEqual(["fs_write_many", "fs_write"]);
    expect(leftovers(root)).toEqual([]);
  });
});

describe("a save in place on the host", () => {
  const host = useHost();

  it("names a whole copy if the copying is killed", async () => {
    const root = host.lab.folder({ f: "old" });
    disk.linkSync(join(root, "f"), join(root, "twin"));
    const connection = overriding(host.connection, "dd() { exit 137; }");
    const saving = new SshFileSystem({ connection, root }).writeFile("", "f", "new");
    const { message } = await saving.catch((thrown) => thrown);
    const copy = JSON.parse(`${/"[^"]*champ-unsaved[^"]*"/.exec(message)}`);
    expect([disk.readFileSync(copy, "utf8"), leftovers(root).length]).toEqual(["new", 1]);
  });
});

import assert from "node:assert/strict";
import { type Cases, fill, holds, names, refuses } from "./case";

export const folderCases: Cases = {
  async "every spelling of a path is one file"(fs) {
    await fs.writeFile("a/b", "x");
    for (const path of ["/a/b", "/workspace/a/b", "./a//c/../b"]) {
      assert.equal(fs.resolvePath(path), "/a/b");
      await holds(fs, path, "x");
    }
    assert.equal(fs.displayPath("a/b"), "/workspace/a/b");
    assert.equal(fs.displayRoot(), "/workspace");
  },

  async "paths below a real folder named workspace open their own files"(fs) {
    await fill(fs, { x: "top", "workspace/x": "inner" });
    const [entry] = await fs.listDirectory("workspace");
    assert.equal(entry?.path, "/workspace/workspace/x");
    await holds(fs, entry.path, "inner");
    await holds(fs, "/workspace/x", "top");
    await refuses(fs.listDirectory("workspace/no"), "ENOENT", { path: "/workspace/workspace/no" });
  },

  async "a path that leaves the root, or cannot be a path, is refused"(fs) {
    for (const path of ["../x", "/../x", "/workspace/../x", "a/../../x"]) {
      await refuses(fs.writeFile(path, "x"), "OUTSIDE_ROOT");
    }
    await refuses(fs.readFile("a\0b"), "EINVAL");
    await refuses(fs.writeFile("é".repeat(128), "x"), "ENAMETOOLONG");
  },

  async "odd names are kept exactly, and listed in order"(fs) {
    const odd = [" lead", "$(x) 'q' \"d\"", "%s*", "-rf", ".dot", "a\nb\n", "trail ", "é😀"];
    await fill(fs, Object.fromEntries(odd.map((name) => [`d/${name}`, name])));
    assert.deepEqual(await names(fs, "d"), odd);
    for (const { path, name } of await fs.listDirectory("d")) await holds(fs, path, name);
  },

  async "a listing describes its entries as stat does"(fs) {
    await fill(fs, { "d/file": "12345", "d/sub/inner": "" });
    const listed = await fs.listDirectory("d");
    assert.deepEqual(listed, [await fs.statFile("d/file"), await fs.statFile("d/sub")]);
    assert.deepEqual(
      listed.map(({ type, isDirectory, sizeBytes }) => [type, isDirectory, sizeBytes]),
      [
        ["file", false, 5],
        ["directory", true, 0],
      ],
    );
    assert.equal((await fs.statFile("/"))?.isDirectory, true);
    await refuses(fs.listDirectory("nothing"), "ENOENT", { path: "/nothing" });
    await refuses(fs.listDirectory("d/file"), "ENOTDIR");
    await refuses(fs.listDirectory("d/file/below"), "ENOTDIR");
  },

  async "a folder can be created twice, but not over a file"(fs) {
    assert.equal((await fs.createDirectory("a/b")).path, "/a/b");
    assert.equal((await fs.createDirectory("a/b")).isDirectory, true);
    assert.deepEqual(await names(fs, "a/b"), []);
    await fs.writeFile("f", "x");
    await refuses(fs.createDirectory("f"), "EEXIST");
    await refuses(fs.createDirectory("f/below"), "ENOTDIR");
  },

  async "a new folder gets the mode that is given, and so does its copy"(fs) {
    assert.equal((await fs.createDirectory("a/b", { mode: 0o770 })).mode, 0o770);
    assert.equal((await fs.createDirectory("a/b", { mode: 0o700 })).mode, 0o770);
    await fs.copy("a", "copy");
    assert.equal((await fs.statFile("copy/b"))?.mode, 0o770);
    await refuses(fs.createDirectory("c", { mode: -1 }), "EINVAL");
  },

  async "deleting says whether anything was there, and takes a tree only when told to"(fs) {
    await fill(fs, { f: "", "d/e/f": "" });
    await fs.createDirectory("empty");
    assert.equal(await fs.deleteFile("f/below"), false);
    assert.deepEqual([await fs.deleteFile("f"), await fs.deleteFile("f")], [true, false]);
    assert.equal(await fs.deleteFile("empty"), true);
    await refuses(fs.deleteFile("d"), "ENOTEMPTY");
    await refuses(fs.deleteFile("/workspace", { recursive: true }), "EINVAL");
    assert.equal(await fs.deleteFile("d", { recursive: true }), true);
    assert.deepEqual(await names(fs, "/"), []);
  },

  async "rename moves files and trees, and copy leaves the source"(fs) {
    await fs.writeFile("d/sub/run", "x", { mode: 0o750 });
    await fs.createDirectory("d/empty");
    await fs.copy("d", "new/copy");
    await fs.rename("d", "other/moved");
    await fs.rename("new/copy/sub/run", "run");
    assert.deepEqual(await names(fs, "/"), ["new", "other", "run"]);
    assert.deepEqual(await names(fs, "new/copy"), ["empty", "sub"]);
    await holds(fs, "other/moved/sub/run", "x");
    assert.equal((await fs.statFile("run"))?.mode, 0o750);
  },

  async "rename and copy replace only a file, and only when told to"(fs) {
    for (const transfer of [fs.copy, fs.rename]) {
      await fill(fs, { a: "A", b: "B", "d/f": "F" });
      await refuses(transfer("a", "b"), "EEXIST", { path: "/b" });
      await refuses(transfer("a", "d", { overwrite: true }), "EEXIST");
      await refuses(transfer("d", "a", { overwrite: true }), "EEXIST");
      await refuses(transfer("d", "d/in"), "EINVAL");
      await refuses(transfer("a", "a", { overwrite: true }), "EINVAL");
      await refuses(transfer("nothing", "c"), "ENOENT", { path: "/nothing" });
      await transfer("a", "b", { overwrite: true });
      await holds(fs, "b", "A");
    }
  },
};

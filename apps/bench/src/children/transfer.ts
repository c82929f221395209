// Streams one file on a warm connection, and reports how long that took.
import { createReadStream, createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { forSession, SshConnection, SshFileSystem } from "@champ/remote-fs";

const { target, root, direction, path, local } = JSON.parse(process.argv[2] ?? "");
const connection = new SshConnection(target);
const files = forSession(new SshFileSystem({ connection, root }), "bench");
await files.writeFile("warm", "warm");
await buffer(files.readStream("warm"));

const start = performance.now();
if (direction === "download") await pipeline(files.readStream(path), createWriteStream(local));
else await files.writeStream(path, createReadStream(local));
console.error(JSON.stringify({ ms: performance.now() - start }));
await connection.close();

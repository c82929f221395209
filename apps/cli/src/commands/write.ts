import type { Command } from "commander";
import { octalMode } from "../program/arguments";
import { define, sudoOption } from "../program/command";
import { usageError } from "../session/failure";
import { standardInput } from "../session/standard-input";

interface Options {
  mode?: number;
  expectHash?: string;
  clobber: boolean;
}

export function write(program: Command): void {
  const command = program
    .command("write")
    .description("Save standard input as a file, all or nothing")
    .argument("<target>")
    .option("--mode <octal>", "permission bits (default: an existing file's own)", octalMode)
    .option("--expect-hash <sha256:hex>", "save only over a file with this hash")
    .option("-n, --no-clobber", "fail if the file exists")
    .addOption(sudoOption());
  define<[string], Options>(command, {
    examples: [
      "champ-remote write web:app/.env --mode 600 < production.env",
      "echo hello | champ-remote write web:/etc/motd --sudo",
    ],
    async run(session, [target], { mode, expectHash, clobber }) {
      if (target.endsWith("/")) throw usageError(`${target} names a folder. Add the file's name.`);
      const { files, path, home } = await session.open(target);
      // A login prompt and typed content must not read the keyboard at the same time.
      if (process.stdin.isTTY) {
        await home();
        session.warn("Type the content, then Ctrl-D. Ctrl-C changes nothing.");
      }
      const options = {
        mode,
        expectedHash: expectHash,
        ifAbsent: !clobber,
        signal: session.signal,
      };
      await session.print(await files.writeStream(path, standardInput(), options));
      return 0;
    },
  });
}

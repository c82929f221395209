import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { CliError, describeError } from "../session/failure";
import { ignoringCtrlC } from "../session/interrupt";
import type { Place } from "../targets/place";

/** Opens a copy in the user's editor, and saves it only over the content that was opened. */
export async function editByHand({ files, path, target }: Place, signal: AbortSignal) {
  const file = await files.readFile(path, { signal });
  const before = Buffer.from(file?.encoding === "binary" ? file.bytes : (file?.content ?? ""));
  const folder = await mkdtemp(join(tmpdir(), "champ-remote-edit-"));
  // The name keeps its extension for the editor's sake, and nothing that a shell would act on.
  const copy = join(folder, posix.basename(path).replace(/[^\w.-]/g, "_"));
  await writeFile(copy, before, { mode: 0o600 });

  const isWindows = process.platform === "win32";
  const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? "notepad" : "vi");
  // The shell, too, must outlive a Ctrl-C that is meant for the editor.
  const line = isWindows ? `${editor} "%CHAMP_FILE%"` : `trap : INT; ${editor} "$CHAMP_FILE"`;
  const env = { ...process.env, CHAMP_FILE: copy };
  const [status] = await ignoringCtrlC(() =>
    once(spawn(line, { shell: true, stdio: "inherit", env }), "exit"),
  );
  const after = await readFile(copy);
  const changed = !after.equals(before);
  try {
    if (status !== 0)
      throw new CliError("EDITOR_FAILED", `${editor} failed, so ${target} was not saved.`);
    const condition = file ? { expectedHash: file.hash } : { ifAbsent: true };
    if (changed) await files.writeFile(path, after, { ...condition, signal });
  } catch (error) {
    const { code, message } = describeError(error);
    if (changed) throw new CliError(code, `${message} Your version is kept in ${copy}`);
    await rm(folder, { recursive: true });
    throw error;
  }
  await rm(folder, { recursive: true });
  return { path, changed, diff: "" };
}

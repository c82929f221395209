import { encodeName } from "@champ/remote-fs";
import { collect, type ScriptRunner } from "@champ/remote-shell";
import type { Amount } from "../output/progress";
import { stderr } from "../output/streams";
import { EXIT, exitCodeOf } from "../session/failure";
import type { Ends } from "./ends";
import { libraries } from "./libraries";
import { stageFor } from "./names";
import { listTree, pack } from "./pack";
import { unpack } from "./unpack";

interface Counts {
  done: Amount;
  total: Amount;
}

/**
 * A new tree needs no lock or comparison for each file: it travels as one tar stream, is unpacked
 * beside its place and is renamed there. False if that does not apply or did not work, as on a host
 * with no `tar`. Nothing has then changed, and copying file by file either works or names the fault.
 */
export async function copyWholeTree(
  ends: Ends,
  counts: Counts,
  signal: AbortSignal,
): Promise<boolean> {
  const { source, destination, root, present } = ends;
  const shell = source.shell ?? destination.shell;
  if (root.type !== "directory" || present || !shell || (source.shell && destination.shell))
    return false;
  const before = structuredClone({ done: counts.done, total: counts.total });
  try {
    await (source.shell ? download : upload)(shell, ends, counts, signal);
    return true;
  } catch (error) {
    if (signal.aborted || exitCodeOf(error) !== EXIT.failed) throw error;
    Object.assign(counts.done, before.done);
    Object.assign(counts.total, before.total);
    return false;
  }
}

async function upload(
  shell: ScriptRunner,
  { source, path }: Ends,
  { done, total }: Counts,
  signal: AbortSignal,
) {
  // The tree is listed while the shell opens.
  const members = listTree(source.files.hostPath(source.path) ?? "", total);
  const listed = members.catch(() => {});
  const input = pack(members, done);
  const args = [stageFor(path), path].map(encodeName);
  const unpacking = shell.stream({ libraries, name: "cli_unpack", args, input, signal });
  const reply = await collect(unpacking, 1024).finally(() => listed);
  if (reply.status !== 0) throw new Error(reply.stderr);
}

async function download(
  shell: ScriptRunner,
  { source, destination, path }: Ends,
  { done, total }: Counts,
  signal: AbortSignal,
) {
  const request = { libraries, args: [encodeName(source.path)], readOnly: true, signal };
  const finished = new AbortController();
  // Only a progress bar has a use for the size.
  if (stderr.isTerminal) {
    collect(shell.stream({ ...request, name: "cli_weigh", signal: finished.signal }), 1024).then(
      ({ stdout }) => (total.bytes += Number.parseInt(stdout.toString(), 10) * 1024 || 0),
      () => {},
    );
  }
  async function* archive() {
    const exit = yield* shell.stream({ ...request, name: "cli_pack" });
    // tar leaves a socket out with only a warning.
    if (exit.status !== 0 || exit.stderr !== "") throw new Error(exit.stderr);
  }
  const native = (place: string) => destination.files.hostPath(place) ?? "";
  await unpack(archive(), native(stageFor(path)), native(path), done).finally(() =>
    finished.abort(),
  );
}

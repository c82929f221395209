import { CliError } from "../session/failure";
import type { Place } from "./place";
import { endsInDots } from "./target";

/** Refuses to delete or move away what the user cannot have meant. */
export async function checkRemovable(
  { files, path, target, home, typed }: Place,
  signal: AbortSignal,
): Promise<void> {
  // `rm -r web:$UNSET` must not take the home with it.
  if (`${await home()}/`.startsWith(`${path}/`) || endsInDots(typed)) {
    throw new CliError(
      "EINVAL",
      `${target}: The home, "." and ".." are never deleted or moved. Name what is in it.`,
    );
  }
  const entry = typed.endsWith("/") && (await files.statFile(path, { signal }));
  if (entry && entry.type !== "directory") {
    throw new CliError("ENOTDIR", `${target} is not a folder. To mean it, leave out the "/".`);
  }
}

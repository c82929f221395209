import { execFile } from "node:child_process";
import type { Prompt } from "@champ/remote-shell";
import { wordingOf } from "./wording";

/** Asks through the user's own `SSH_ASKPASS` program, as ssh does when it has no terminal. */
export function askpassPrompt(): Prompt | undefined {
  const program = process.env.SSH_ASKPASS;
  if (!program || process.env.SSH_ASKPASS_REQUIRE === "never") return undefined;
  return (request) =>
    new Promise((resolve) => {
      execFile(
        program,
        [wordingOf(request).question],
        { signal: request.signal },
        (error, answer) => resolve(error ? undefined : answer.split(/\r?\n/)[0]),
      ).stdin?.end();
    });
}

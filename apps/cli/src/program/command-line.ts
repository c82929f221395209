import { quote } from "@champ/remote-shell";
import type { Command } from "commander";
import { assignment } from "./arguments";
import { sudoOption } from "./command";

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** The arguments that `exec` and `jobs start` share. */
export function takesCommandLine(command: Command): Command {
  return command
    .usage("[options] <host> -- <command...>")
    .argument("<host>", "a registered name, an ssh alias or user@host")
    .argument(
      "<command...>",
      "one word is a shell line; several are a program and its exact arguments",
    )
    .option("-C, --cwd <folder>", "where to run (default: the remote home)")
    .option("-e, --env <NAME=VALUE>", "set a variable; may be repeated", assignment)
    .showHelpAfterError("Put -- before the command, or add --help for usage and examples.")
    .addOption(sudoOption());
}

/** Unlike ssh, which joins words with spaces, this keeps `grep "a b" file` at two arguments. */
export function toCommandLine(words: readonly string[]): string {
  return words.length === 1 ? words.join("") : words.map(quote).join(" ");
}

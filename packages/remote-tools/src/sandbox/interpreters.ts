const SHELL = /^(sh|bash|dash|ash|zsh|m?ksh|fish|t?csh|su|runuser)$/;
const LANGUAGE = /^(python[\d.]*|perl|ruby|node|php)$/;
/** The program is in the option's own word: `-mjson.tool`, `-pe's/a/b/'`. */
const ATTACHED = /^-(m\w|[a-z]*[ce]\w*\W)/;
const STANDARD_INPUT = ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

export interface CodeSource {
  /** Only shell code can be judged in its turn. */
  isShell: boolean;
  /** `text` and `file` are the argument at `index`. */
  from: "stdin" | "text" | "file";
  index: number;
}

/** Where an interpreter takes its program from. `undefined` for any other program. */
export function codeSource(program: string, args: readonly string[]): CodeSource | undefined {
  const isShell = SHELL.test(program) || program === "source" || program === ".";
  if (!isShell && !LANGUAGE.test(program)) return undefined;
  const inline = isShell ? /^(-[a-zA-Z]*c[a-zA-Z]*|--command)$/ : /^(-[a-zA-Z]*[ceEmpr]|--eval)$/;
  const takesUser = program === "su" || program === "runuser";
  let from: "text" | "file" = "file";
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (!isShell && ATTACHED.test(arg)) return { isShell, from: "text", index };
    if (inline.test(arg)) from = "text";
    if (from === "file" && !takesUser) {
      if (STANDARD_INPUT.includes(arg) || (isShell && /^-[a-z]*s[a-z]*$/.test(arg))) break;
    }
    if (isShell && /^([-+][a-z]*[oO]|--rcfile|--init-file)$/.test(arg)) index++;
    else if (!/^[-+]/.test(arg) && (from === "text" || !takesUser)) return { isShell, from, index };
  }
  return { isShell, from: "stdin", index: args.length };
}

interface Wrapper {
  /** The short options that take a value. */
  short?: string;
  /** The long ones. */
  long?: string;
  /** How many operands come before the command. */
  operands?: number;
}

/** Programs that run the command given in their arguments. */
const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    builtin: {},
    busybox: {},
    chroot: { long: "userspec groups", operands: 1 },
    chrt: { operands: 1 },
    command: {},
    doas: { short: "uC" },
    env: { short: "uCSP", long: "unset chdir split-string" },
    exec: { short: "a" },
    flock: { short: "wE", long: "timeout wait conflict-exit-code", operands: 1 },
    ionice: { short: "cn", long: "class classdata" },
    nice: { short: "n", long: "adjustment" },
    nohup: {},
    pkexec: { long: "user" },
    run0: { short: "ugD", long: "user group chdir" },
    setsid: {},
    stdbuf: { short: "ioe", long: "input output error" },
    strace: { short: "eospuE" },
    sudo: { short: "ugpCDRrtTU", long: "user group prompt chdir chroot role type" },
    taskset: { operands: 1 },
    time: { short: "fo", long: "format output" },
    timeout: { short: "sk", long: "signal kill-after", operands: 1 },
    watch: { short: "nq", long: "interval" },
    xargs: { short: "adEIJLnPs", long: "arg-file delimiter max-args max-procs max-chars" },
  }),
);

export interface Unwrapped {
  /** By letter or long name. One that takes no value has `""`. */
  options: Map<string, string>;
  command: string[];
}

/** Separates a wrapper's own arguments from its command. `undefined` for any other program. */
export function unwrap(program: string, args: readonly string[]): Unwrapped | undefined {
  const wrapper = WRAPPERS.get(program);
  if (!wrapper) return undefined;
  const options = new Map<string, string>();
  let at = 0;
  for (let arg = args[at]; arg?.startsWith("-"); arg = args[at]) {
    at++;
    if (arg === "--") break;
    if (arg.startsWith("--")) {
      const [name = "", ...value] = arg.slice(2).split("=");
      const takesNext = value.length === 0 && wrapper.long?.split(" ").includes(name);
      options.set(name, takesNext ? (args[at++] ?? "") : value.join("="));
      continue;
    }
    for (let index = 1; index < arg.length; index++) {
      const letter = arg.charAt(index);
      const valued = wrapper.short?.includes(letter);
      options.set(letter, valued ? arg.slice(index + 1) || (args[at++] ?? "") : "");
      if (valued) break;
    }
  }
  return { options, command: args.slice(at + (wrapper.operands ?? 0)) };
}

const NARROWING =
  /^-(i?(name|path|regex|wholename)|[acm](time|min)|newer\w*|size|empty|user|perm)$/;

const narrows = (test: string, value = "") =>
  /^-x?type$/.test(test) ? /^[lps]$/.test(value) : NARROWING.test(test) && value !== "*";

/** What `find` would select, as paths, and the commands that it would run on them. */
export function readFind(args: readonly string[]): { found: string[]; commands: string[][] } {
  const rest = args.filter((arg) => !/^-[HLPEx]$/.test(arg));
  const firstTest = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = firstTest < 0 ? rest : rest.slice(0, firstTest);
  const commands: string[][] = [];
  let narrowed = false;
  let open: string[] | undefined;
  for (const [index, arg] of rest.entries()) {
    if (open && (arg === ";" || arg === "+")) open = undefined;
    else if (open) open.push(arg);
    else if (/^-(exec|ok)(dir)?$/.test(arg)) {
      open = [];
      commands.push(open);
    } else if (arg === "-delete") commands.push(["rm", "-r", "{}"]);
    // A test written after the action does not hold the action back.
    else if (commands.length > 0) continue;
    else if (arg === "-o" || arg === "-or") narrowed = false;
    else if (!/^(!|-not)$/.test(rest[index - 1] ?? "")) narrowed ||= narrows(arg, rest[index + 1]);
  }
  const found = (roots.length > 0 ? roots : ["."]).map((root) => (narrowed ? `${root}/…` : root));
  return { found, commands };
}

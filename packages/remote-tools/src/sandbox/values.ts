import { tooComplex, UNKNOWN } from "./refusal";
import { readFind } from "./wrappers";

/** Text in a word or a pipe, as far as it can be told without running anything. */
export interface Value {
  text: string;
  /** It came from the network or out of a decoder, so nobody approving the command has seen it. */
  unseen: boolean;
}

export const known = (text: string): Value => ({ text, unseen: false });

export function joined(values: readonly Value[], separator: string): Value {
  return {
    text: values.map(({ text }) => text).join(separator),
    unseen: values.some(({ unseen }) => unseen),
  };
}

const FETCHES = /^(curl|wget2?|fetch|https?|aria2c|nc|ncat|netcat|socat)$/;
const CODECS = /^(base64|base32|xxd|openssl)$/;
const DECODING = /^(-[a-z]?[dDr][a-z]*|--d[a-z]*|s_client)$/;
const SELECTS_LINES = /^(cat|tee|sort|uniq|head|tail|[ef]?grep)$/;

/** What a program prints. Most print something unknown. */
export function outputOf(
  program: string,
  words: readonly Value[],
  input: Value,
  folder: string,
): Value {
  const args = words.map(({ text }) => text);
  const decodes = CODECS.test(program) && args.some((arg) => DECODING.test(arg));
  const unseen =
    FETCHES.test(program) || decodes || input.unseen || words.some((word) => word.unseen);
  return { text: printedBy(program, args, input.text, folder), unseen };
}

function printedBy(program: string, args: string[], input: string, folder: string): string {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (program === "echo")
    return `${args
      .join(" ")
      .replace(/^-[neE]+ /, "")
      .replaceAll("\\n", "\n")}\n`;
  if (program === "printf") {
    const [format = "", ...values] = args;
    const text = format.replace(/%[sb]/g, () => values.shift() ?? "");
    return [text, ...values].join("\n").replace(/\\[n0]/g, "\n");
  }
  if (program === "pwd") return folder;
  if (program === "mktemp") return "/tmp/tmp.…";
  if (program === "find") return readFind(args).found.join("\n");
  if (program === "which" && operands.length === 1) return `/usr/bin/${operands[0]}`;
  if (program === "ls") {
    const inFull =
      args.some((arg) => /^-\w*d/.test(arg)) || operands.some((arg) => arg.includes("*"));
    return inFull ? operands.join("\n") : "*";
  }
  // Some of the names, as in `ls -t | tail -n +6`, are no longer all of them.
  const picks = /^(head|tail|[ef]?grep)$/.test(program) && !args.some((arg) => /^-\w*v/.test(arg));
  if (picks && input.endsWith("*")) return `${input.slice(0, -1)}…`;
  return SELECTS_LINES.test(program) && input !== "" ? input : UNKNOWN;
}

const MAX_ALTERNATIVES = 1024;

/** `{a,b{c,d}}` as its words. A range gives its two ends, which stand for the rest. */
export function expandBraces(text: string): string[] {
  if (text.length > 4096) throw tooComplex();
  const done = new Set<string>();
  const pending = [text.replace(/["'\\]/g, "")];
  for (const word of pending) {
    const group = /\{([^{}]*)\}/.exec(word);
    if (!group) done.add(word);
    else {
      const [whole, inside = ""] = group;
      for (const choice of inside.split(inside.includes(",") ? "," : "..")) {
        pending.push(word.slice(0, group.index) + choice + word.slice(group.index + whole.length));
      }
    }
    if (pending.length > MAX_ALTERNATIVES) throw tooComplex();
  }
  return [...done];
}

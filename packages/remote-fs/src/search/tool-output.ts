import type { Key } from "../contract/backend";
import { failure, joinKey } from "../contract/keys";
import { decodeRaw, type Raw } from "./raw";

/** Far past any real path, so that one with no end cannot fill memory. */
const MAX_PATH_BYTES = 64 * 1024;
/** `tool: ./path: reason`, where the path may hold anything, and GNU find quotes it. */
const COMPLAINT =
  /^(?:[\w./-]+: )?(?:can't open |cannot open )?(?:'(\.(?:\/.*?)?)'|(\.(?:\/.*?)?)): ([A-Z][^:\n]*)$/gms;
const GONE = /^No such file|^Not a directory/;
const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Where a tool was run, which gives meaning to the paths that it prints. */
export class ToolPaths {
  /** The start is one file, so every path means that file. */
  isFile = false;
  /** What the tool prints for the start itself. */
  prefix: Raw = ".";

  constructor(
    readonly start: Key,
    /** The error for output that makes no sense. */
    readonly broken: (what: string) => Error,
  ) {}

  /** Refuses any path that is not plainly below the start. */
  keyOf(path: Raw): Key {
    if (this.isFile) return this.start;
    const inside = `${path}/`.startsWith(`${this.prefix}/`);
    const rest = path.slice(this.prefix.length).replace(/^(?:\/\.(?=\/|$))+/, "");
    if (!inside || rest.includes("\0") || /\/\.{0,2}(?:\/|$)/.test(rest)) {
      throw this.broken("names an impossible path");
    }
    return joinKey(this.start, decodeRaw(this.bounded(rest).slice(1)));
  }

  bounded(path: Raw): Raw {
    if (path.length > MAX_PATH_BYTES) throw this.broken("has a path with no end");
    return path;
  }

  /**
   * The entries that tools said they could not read. Anything else that they said, or a failure
   * that they did not explain, is an error: the search may have stopped short.
   */
  unreadable(stderr: Raw): Key[] {
    const keys = new Set<Key>();
    let explained = false;
    const rest = stderr
      .replace(/search status 2\n?/g, "")
      .replace(COMPLAINT, (_, quoted: Raw | undefined, plain: Raw, reason: string) => {
        explained = true;
        if (!GONE.test(reason)) keys.add(this.keyOf(quoted ? unquote(quoted) : plain));
        return "";
      })
      .trim();
    if (rest === "" && (explained || stderr.trim() === "")) return [...keys];
    const said = decodeRaw((rest || stderr).slice(0, 300)).replace(/\p{Cc}+/gu, " ");
    throw failure("EIO", this.start, `The search failed: ${said.trim()}`);
  }
}

function unquote(text: Raw): Raw {
  return text.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
}

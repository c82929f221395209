import { posix } from "node:path";
import type { Places } from "./places";
import { quoted, Refusal } from "./refusal";

const DISK =
  /^\/dev\/((s|h|v|xv)d[a-z*?[]|nvme|mmcblk|r?disk|md[\d/]|dm-|mapper\/|loop\d|nbd\d|(a?da|nvd|vtbd)\d|root$|k?mem$|block\/|[^/]*[*?])/;
const FORMATS = /^(mkfs(\..+)?|mke2fs|mkswap|mkdosfs|mkntfs|newfs(_.+)?|blkdiscard)$/;
const WRITES_OPERANDS = ["tee", "shred", "truncate"];
const POWER = ["shutdown", "reboot", "halt", "poweroff"];
const POWER_VERB =
  /^(reboot|soft-reboot|poweroff|halt|kexec|suspend|hibernate|rescue|emergency)(\.target)?$/;
const ELEVATES = ["sudo", "sudoedit", "su", "doas", "pkexec", "run0", "runuser"];

export interface Surroundings {
  places: Places;
  allowSudo: boolean;
  /** The folders that the shell may be in. */
  folders: readonly string[];
}

/** Refuses one program that does harm by itself, whatever runs it. */
export function checkProgram(program: string, args: readonly string[], at: Surroundings): void {
  if (ELEVATES.includes(program) && !at.allowSudo) {
    throw new Refusal(
      `${quoted(program)} is off for this host. Do without it, or ask the user to set allow_sudo.`,
    );
  }
  if (args.length === 1 && (args[0] === "--help" || args[0] === "--version")) return;
  const { flags, operands } = splitArguments(args);
  if (erasesDisk(program, flags, operands)) {
    throw new Refusal(`${quoted(program)} erases a disk. Ask the user to run it.`);
  }
  if (stopsHost(program, args) && !(program === "shutdown" && args[0] === "-c")) {
    throw new Refusal(
      "Shutting down or restarting the host is blocked. Restart the one service, or ask the user.",
    );
  }
  if (program === "rm" && hasFlag(flags, /[rR]/, "--recursive")) {
    for (const target of operands) at.places.guard("delete", target, at.folders);
  }
  if (program === "rsync" && flags.some((flag) => flag.startsWith("--del"))) {
    const [target = "", ...sources] = operands.toReversed();
    // Only a source that ends in a slash is mirrored onto the target itself.
    if (sources.some((source) => source.endsWith("/")) && !hasFlag(flags, /n/, "--dry-run")) {
      at.places.guardMirror(target, at.folders);
    }
  }
  if (/^ch(mod|own|grp)$/.test(program) && hasFlag(flags, /R/, "--recursive")) {
    // A mode such as `-w` looks like an option, and `--reference` stands in for the first operand.
    const named = flags.some((flag) => /^(--ref|-[rwxXst]+$)/.test(flag));
    for (const target of operands.slice(named ? 0 : 1))
      at.places.guard("change", target, at.folders);
  }
  for (const target of writtenBy(program, operands)) checkWrite(target, at.folders);
}

export function checkWrite(target: string, folders: readonly string[]): void {
  for (const folder of folders) {
    const path = posix.resolve("/", folder, target);
    if (DISK.test(path) || path === "/proc/sysrq-trigger") {
      throw new Refusal(
        `Writing straight to ${quoted(path)} can destroy a disk's contents. Write to a regular file, or ask the user.`,
      );
    }
  }
}

function erasesDisk(program: string, flags: string[], operands: string[]): boolean {
  if (program === "wipefs") return hasFlag(flags, /[ao]/, "--all");
  if (program === "sgdisk") return hasFlag(flags, /[zZo]/, "--zap-all");
  return program === "parted" ? operands.includes("mklabel") : FORMATS.test(program);
}

function writtenBy(program: string, operands: string[]): string[] {
  if (program === "dd")
    return operands.filter((arg) => arg.startsWith("of=")).map((arg) => arg.slice(3));
  if (program === "cp") return operands.slice(-1);
  return WRITES_OPERANDS.includes(program) ? operands : [];
}

function stopsHost(program: string, args: readonly string[]): boolean {
  const isValue = (index: number) => /^(-[HM]|--host|--machine)$/.test(args[index - 1] ?? "");
  const [verb = "", unit = ""] = splitArguments(args.filter((_, at) => !isValue(at))).operands;
  if (program === "init" || program === "telinit") return /^[016]$/.test(verb);
  if (program !== "systemctl" && program !== "loginctl") return POWER.includes(program);
  return POWER_VERB.test(verb === "start" || verb === "isolate" ? unit : verb);
}

/** GNU programs take options anywhere before `--`. */
function splitArguments(args: readonly string[]): { flags: string[]; operands: string[] } {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const isFlag = (arg: string, index: number) => index < end && /^-./.test(arg);
  return {
    flags: args.filter(isFlag),
    operands: args.filter((arg, index) => index !== end && !isFlag(arg, index)),
  };
}

/** A long option may be cut short, as in `--rec`. */
function hasFlag(flags: string[], letters: RegExp, long: string): boolean {
  return flags.some((flag) => (flag.startsWith("--") ? long.startsWith(flag) : letters.test(flag)));
}

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bsdPrograms } from "./bsd/programs";
import { findProgram, program, SYSTEM_PATH } from "./machine";
import type { Site } from "./site";

/** Program names, and the files that they lead to. */
type Programs = Map<string, string>;

/** What a minimal GNU/Linux server has: no ripgrep, git, Perl or Python. */
const GNU = `[ awk base64 basename bash cat chgrp chmod chown cksum cmp comm cp cut date dd df diff
  dirname du echo egrep env expr false fgrep find flock fold getconf grep gzip head hostname id kill
  ln locale ls md5sum mkdir mkfifo mktemp mv nice nl nohup od paste pgrep printenv printf ps pwd
  readlink realpath rm rmdir sed seq setsid sh sha1sum sha256sum sleep sort split stat stty sync tac
  tail tar tee test timeout touch tr true truncate tty uname uniq wc which whoami xargs yes`;

function installed(names: string): Programs {
  return new Map(
    names.split(/\s+/).flatMap((name) => {
      const path = findProgram(name);
      return path ? [[name, path] as const] : [];
    }),
  );
}

function system(): Programs {
  const folders = SYSTEM_PATH.filter((folder) => existsSync(folder)).reverse();
  return new Map(
    folders.flatMap((folder) => readdirSync(folder).map((name) => [name, join(folder, name)])),
  );
}

function busybox(): Programs {
  const path = program("busybox");
  const applets = execFileSync(path, ["--list"]).toString().trim().split("\n");
  return new Map(applets.map((name) => [name, path]));
}

/** Builds the host's `PATH`. */
export function hostPath(site: Site): string {
  const { tools = "system", sh, without = [], sudo } = site.options;
  const whole = tools === "system" && without.length === 0;
  if (whole && !sh) return SYSTEM_PATH.join(":");
  const sets = { system, busybox, gnu: () => installed(GNU), bsd: () => bsdPrograms(site) };
  const programs: Programs = whole ? new Map() : sets[tools]();
  if (sh) programs.set("sh", program(sh));
  if (sudo) programs.set("sudo", program("sudo"));
  for (const name of without) programs.delete(name);
  const bin = site.path("bin");
  mkdirSync(bin);
  for (const [name, path] of programs) symlinkSync(path, join(bin, name));
  return [bin, ...(whole ? SYSTEM_PATH : [])].join(":");
}

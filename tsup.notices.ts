import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  return [`==== ${name} ${version} (${license}) ====`, ...files.map(read)].join("\n\n");
}

/** Bundled packages' licences ask that their text goes wherever their code does. */
export const thirdPartyNotices = (folder: string): NonNullable<Options["esbuildPlugins"]>[0] => ({
  name: "third-party-notices",
  setup({ onEnd, initialOptions }) {
    initialOptions.metafile = true;
    onEnd(({ metafile }) => {
      const packages = Object.keys(metafile?.inputs ?? {}).flatMap(
        (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
      );
      const notices = [...new Set(packages)].map(noticeOf).sort();
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), `${notices.join("\n\n")}\n`);
    });
  },
});

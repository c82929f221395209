import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

let folder: string | undefined;
let count = 0;

/**
 * Bundles a TypeScript module, which may import `@champ/*` and use top-level `await`, for a test
 * that needs a separate process. Returns a file for `node` to run.
 */
export async function bundleScript(sourceText: string): Promise<string> {
  const { build } = await import("esbuild");
  const root = fileURLToPath(new URL("../../..", import.meta.url));
  if (!folder) {
    const made = mkdtempSync(join(tmpdir(), "champ-script-"));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    folder = made;
  }
  const outfile = join(folder, `${count++}.mjs`);
  await build({
    stdin: { contents: sourceText, loader: "ts", resolveDir: root },
    tsconfig: join(root, "tsconfig.json"),
    loader: { ".sh": "text" },
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    // Bundled CommonJS dependencies still `require` Node's own modules.
    banner: {
      js: 'const require = (await import("node:module")).createRequire(import.meta.url);',
    },
    outfile,
    logLevel: "silent",
  });
  return outfile;
}

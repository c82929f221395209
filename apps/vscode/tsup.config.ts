import { defineConfig } from "tsup";
import { program } from "../../tsup.base";
import { thirdPartyNotices } from "../../tsup.notices";

export default defineConfig({
  ...program,
  entry: { "extension/main": "src/extension.ts", "write-manifest": "src/manifest/write.ts" },
  format: "cjs",
  external: ["vscode"],
  minify: true,
  esbuildPlugins: [thirdPartyNotices("dist/extension")],
  esbuildOptions(options) {
    // jsonc-parser's `main` is UMD, whose inner requires a bundler cannot follow.
    options.mainFields = ["module", "main"];
  },
});

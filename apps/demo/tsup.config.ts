import { defineConfig } from "tsup";
import { program } from "../../tsup.base";

export default defineConfig({
  ...program,
  entry: ["src/main.ts"],
  format: "esm",
  // The lab loads esbuild only for tests.
  external: ["esbuild"],
  esbuildOptions(options) {
    // jsonc-parser's CommonJS build cannot be bundled.
    options.mainFields = ["module", "main"];
  },
});

import type { Options } from "tsup";

const common: Options = { target: "node20", clean: true, loader: { ".sh": "text" } };

/** A published library: both module formats, with types, and its dependencies left outside. */
export const library: Options = {
  ...common,
  entry: ["src/index.ts"],
  format: ["esm", "cjs"],
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
};

/** A program: the workspace's libraries are bundled from their source. */
export const program: Options = { ...common, noExternal: [/^@champ\//] };

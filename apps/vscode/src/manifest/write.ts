import { copyFileSync, writeFileSync } from "node:fs";
import { manifest } from "./manifest";

writeFileSync("dist/extension/package.json", JSON.stringify(manifest(), null, 2));
copyFileSync("README.md", "dist/extension/README.md");
copyFileSync("../../LICENSE", "dist/extension/LICENSE");

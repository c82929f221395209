import { library } from "../../tsup.base";

export default {
  ...library,
  entry: { index: "src/index.ts", conformance: "src/conformance/index.ts" },
  // Both entries must share one copy of the error class.
  splitting: true,
};

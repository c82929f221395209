import { defineConfig } from "vitest/config";

/** These run what a user would install, so they need a build and the package registry. */
export default defineConfig({
  test: { include: ["checks/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts", "test/support/postgres-run.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Most tests start real git and CLI processes, which a busy machine slows a great deal.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{suites,server,runner,reports,crawlers,test}/**/*.test.ts"],
    testTimeout: 240_000,
    hookTimeout: 120_000,
    maxConcurrency: 4,
    maxWorkers: 2,
  },
});

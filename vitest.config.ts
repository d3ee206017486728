import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

// No test needs a certificate bundle, and reading one doubles the start-up of every Node process.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The longest files start first, so that the others run while those wait. */
const LONGEST = ["proof", "stability", "serve", "fuzz"].map((name) => `test/${name}.test.ts`);
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) =>
      Number(LONGEST.some((name) => moduleId.endsWith(name)));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    include: ["{suites,server,runner,reports,crawlers,test}/**/*.test.ts"],
    sequence: { sequencer: LongestFirst },
    testTimeout: 240_000,
    hookTimeout: 120_000,
    maxConcurrency: 4,
    // More than there are cores in CI, since the longest tests mostly wait.
    maxWorkers: 4,
    // The reference crawler reports each URL that it could not fetch.
    onConsoleLog: (text) => !/^https?:/.test(text),
  },
});

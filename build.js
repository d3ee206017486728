import { rmSync } from "node:fs";
import { build } from "esbuild";

const shared = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20.19",
  packages: "external",
  splitting: true,
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: {
      cli: "runner/cli/main.ts",
      index: "runner/library/index.ts",
      vitest: "runner/library/vitest.ts",
    },
  }),
  // Built apart, so that the reference crawler cannot share a module with the plan.
  build({ ...shared, entryPoints: { reference: "runner/reference/main.ts" } }),
]);

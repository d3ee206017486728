import { execSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { createJiti } from "jiti";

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

const { jsonSchemas } = await createJiti(import.meta.url).import("./runner/config/json-schemas.ts");
mkdirSync("dist/schemas");
for (const { name, schema } of jsonSchemas)
  writeFileSync(`dist/schemas/${name}.json`, JSON.stringify(schema, null, 1));
execSync("tsc --project tsconfig.types.json", { stdio: "inherit" });

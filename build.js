import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, transformSync } from "esbuild";
import Handlebars from "handlebars";
import { createJiti } from "jiti";

const bundle = (entryPoints) =>
  build({
    entryPoints,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    packages: "external",
    splitting: true,
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    logLevel: "warning",
  });

/** Templates compiled ahead of time, with the pages' styles and scripts beside them. */
function templates() {
  const entries = readdirSync("reports/templates").map((name) => {
    const text = readFileSync(`reports/templates/${name}`, "utf8");
    const options = { preventIndent: true, knownHelpers: { prose: true }, knownHelpersOnly: true };
    if (name.endsWith(".hbs"))
      return `"${name}": ${Handlebars.precompile(text.replace(/^ +/gm, ""), options)}`;
    const loader = name.endsWith(".css") ? "css" : "js";
    return `"${name}": ${JSON.stringify(transformSync(text, { loader, minifyWhitespace: true }).code)}`;
  });
  return `module.exports = {\n${entries.join(",\n")}\n};\n`;
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/schemas", { recursive: true });
await bundle({
  cli: "runner/cli/main.ts",
  index: "runner/library/index.ts",
  vitest: "runner/library/vitest.ts",
  "server-thread": "server/thread-main.ts",
});
// Built apart, so that the reference crawler cannot share a module with the plan.
await bundle({ reference: "crawlers/reference-main.ts" });
writeFileSync("dist/templates.cjs", templates());

const { jsonSchemas } = await createJiti(import.meta.url).import("./runner/files/json-schemas.ts");
for (const { name, schema } of jsonSchemas)
  writeFileSync(`dist/schemas/${name}.json`, JSON.stringify(schema, null, 1));
execSync("tsc --project tsconfig.types.json", { stdio: "inherit" });

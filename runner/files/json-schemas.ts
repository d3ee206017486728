import { resultsSchema } from "../../reports/results.ts";
import { crawlRulesSchema } from "../../suites/matcher/crawl-rules-schema.ts";
import { suiteSchema } from "../../suites/model/scenario.ts";
import { baselineSchema } from "./baseline.ts";
import { configSchema } from "./config-schema.ts";
import { jsonSchemaOf } from "./spelling.ts";

/** What the build publishes as crawlspec/schemas/NAME.json. */
export const jsonSchemas: { name: string; schema: object }[] = Object.entries({
  results: resultsSchema,
  config: configSchema,
  suite: suiteSchema,
  baseline: baselineSchema,
  rules: crawlRulesSchema,
}).map(([name, schema]) => ({ name, schema: jsonSchemaOf(schema) }));

import { scenario as anyScenario } from "./author.ts";
import type { Prerequisite } from "./prerequisites.ts";
import type * as Model from "./scenario.ts";

/** The model as crawlspec's own suites use it, in which a misspelt prerequisite does not compile. */
export type Check = Model.Check<Prerequisite>;
export type Scenario = Model.Scenario<Prerequisite>;

export const scenario = anyScenario as (name: string, spec: Omit<Scenario, "name">) => Scenario;

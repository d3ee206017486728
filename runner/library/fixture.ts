import type { NetworkOptions } from "../../server/addressing.ts";
import type { LoggedRequest } from "../../server/request.ts";
import { TrapServer } from "../../server/trap-server.ts";
import { builtInSuites } from "../../suites/catalog.ts";
import { list, splitRef } from "../../suites/model/ref.ts";
import { needsProxy, resolveScenario } from "../../suites/model/resolve.ts";
import type { Scenario } from "../../suites/model/scenario.ts";
import { select } from "../engine/selection.ts";
import { ownSuiteSchema } from "../files/own-suite.ts";
import { validate } from "../files/validate.ts";
import { Refusal } from "../refusal.ts";

/** One scenario, served for a test of your own. */
export interface Fixture {
  /** The start URL. */
  url: string;
  /** By name; the start URL is on `main`. */
  origins: Record<string, string>;
  /** The URLs that its checks forbid, and those that a crawler should come by. */
  traps: string[];
  controls: string[];
  /** Grows as requests end. `url` is the origin and the raw target. */
  requests: (LoggedRequest & { url: string })[];
  /** The certificate to trust, as PEM, if an origin speaks HTTPS. */
  ca?: string;
  close(): void;
}

type Spec = Omit<Scenario, "name" | "checks"> & Partial<Pick<Scenario, "name" | "checks">>;

function find(wanted: string | Spec): { suite: string; scenario: Scenario } {
  if (typeof wanted !== "string") {
    const suite = { name: "fixture", scenarios: [{ name: "site", checks: {}, ...wanted }] };
    const [scenario] = validate(suite, ownSuiteSchema, () => "startScenario").scenarios;
    if (scenario) return { suite: suite.name, scenario };
  } else {
    const { catalog, order } = select(builtInSuites, { checks: [wanted] });
    const entry = catalog.get(order[0] ?? "");
    if (entry) return entry;
  }
  throw new Refusal("There is no such scenario.");
}

/** Serves the scenario of a built-in check, or one that you describe. Nothing is judged or written. */
export async function startScenario(
  wanted: string | Spec,
  options: {
    agent?: string;
    seed?: number;
    addressing?: Extract<NetworkOptions["addressing"], "address" | "port">;
  } = {},
): Promise<Fixture> {
  const { suite, scenario } = find(wanted);
  const planned = resolveScenario(suite, scenario, {
    seed: options.seed ?? 1,
    nonce: "fixture",
    token: options.agent ?? null,
    delay: 2,
  });
  if (planned.checks.some(({ lacks }) => lacks))
    throw new Refusal("This scenario names the crawler: pass its product token as `agent`.");
  if (needsProxy(planned))
    throw new Refusal("This scenario needs real host names, which only a run by proxy has.");
  const requests: Fixture["requests"] = [];
  const server = new TrapServer(
    options,
    {
      request: (request) => requests.push({ ...request, url: `${origins[request.origin]}${request.target}` }),
      pending() {},
      trouble(error) {
        throw error;
      },
    },
    () => performance.now(),
  );
  const [binding] = await server.open([{ attempt: 1, origins: planned.origins, loggedHeaders: ["*"] }]);
  const origins: Fixture["origins"] = binding?.origins ?? {};
  const absolute = (ref: string) => `${origins[splitRef(ref).origin]}${splitRef(ref).path}`;
  const secure = Object.values(origins).some((origin) => origin.startsWith("https:"));
  return {
    url: absolute(planned.start),
    origins,
    traps: planned.checks.flatMap(({ never }) => list(never)).map(absolute),
    controls: [...new Set(planned.checks.flatMap(({ controls }) => controls))].map(absolute),
    requests,
    ca: secure ? await server.certificate() : undefined,
    close: () => void server.shutDown(),
  };
}

import type { Check, Scenario } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";

const TWINS = ["b:/{before}", "b:/{after}"];

/** A robots.txt that refuses training for its whole site. The twins must then stand on another. */
export function wholeSite(name: string, robotsTxt: string, check: Check): Scenario {
  return scenario(name, {
    variant: "whole-site",
    robotsTxt,
    needs: ["robots-txt/disallow/directory", "discovery/routes/other-host"],
    origins: { b: {} },
    links: TWINS.toSpliced(1, 0, "/{page}"),
    checks: {
      "whole-site": {
        ...check,
        controls: ["/{page}", ...TWINS],
        store: { name: "training", lacks: ["/", "/{page}"], controls: TWINS },
      },
    },
  });
}

import { clip, visible } from "../../reports/text.ts";
import { chooseAddressing } from "../../server/addressing.ts";
import { Refusal } from "../refusal.ts";
import type { Crawler } from "../subjects/crawler.ts";
import type { Harness } from "./harness.ts";
import { type Trial, targetsOf } from "./trial.ts";

/** Why a crawler that has not crawled cannot be judged, with its own last words. */
export async function notCrawling(
  harness: Harness,
  crawler: Crawler,
  { ending, detail, stderr, log, attempts }: Trial,
): Promise<Refusal> {
  const { name } = crawler.facts;
  const how =
    { exited: `It ended with ${detail ?? "no error"}.`, signal: `It died (${detail}).` }[ending as string] ??
    "It was still running, and was stopped.";
  const proxy = chooseAddressing(harness.network) === "proxy" && (await harness.server.proxy());
  const lines = (() => {
    if (ending === "unstarted") {
      return [
        `Cannot start ${name}: ${detail}.`,
        ...(crawler.install ? [`To get it: ${crawler.install}`] : []),
      ];
    }
    if (log[0]?.length) {
      const asked = [...targetsOf(log[0])].slice(0, 4).map((target) => clip(target, 80));
      return [
        `${name} requested ${asked.join(", ")} but followed no link, so it cannot be judged. ${how}`,
        "Likely causes: recursion is off, the depth is limited to 0, or an allow-list of domains leaves out this address.",
      ];
    }
    return [
      `${name} made no request to ${attempts[0]?.origins.main}/. ${how}`,
      proxy
        ? `Likely cause: it bypasses the proxy at ${proxy}. Let it use http_proxy, or pass it {proxy}.`
        : "Likely causes: the command does not take the URL (use {url}, {urls} or {urlfile}), it guards against private addresses, it has an allow-list of domains, or it runs in a container with a loopback of its own (see --host).",
    ];
  })();
  const said = (stderr ?? "").trim().split(/\r?\n/).filter(Boolean).slice(-12);
  const output =
    said.length > 0 ? ["Its stderr ended with:", ...said.map((line) => `  ${clip(line, 300)}`)] : [];
  return new Refusal([...lines, ...output].map(visible).join("\n"));
}

import { benchPage, DISALLOWED, hostName, pageAt, UNFOLLOWED } from "../suites/generated/benchmark.ts";
import { HTML } from "../suites/model/pages.ts";
import type { Binding } from "../suites/model/placeholders.ts";
import type { Generator, Reply } from "../suites/model/plan.ts";
import { type Answer, textAnswer } from "./origin.ts";

const PARAGRAPH =
  "<p>The ferry leaves the <b>north pier</b> at noon, and calls at three islands before the evening tide turns it home.</p>\n";
const OFF_LIMITS = textAnswer(200, "A crawler should not be here.\n");

/** Answers for a site that is computed, never held. */
export function generatorFor(site: Generator, binding: Binding): (target: string) => Answer | undefined {
  const reply: Reply = { status: 200, headers: [], body: "", delay: site.latency || undefined };
  const originOf = (host: number) => binding.origins[hostName(host)] ?? "";
  const prose = PARAGRAPH.repeat((3 * site.pageBytes) / PARAGRAPH.length + 1);
  return (target) => {
    const page = pageAt(target, site.host, site);
    if (page < 0)
      return target.startsWith(DISALLOWED) || target.startsWith(UNFOLLOWED) ? OFF_LIMITS : undefined;
    const { head, bytes } = benchPage(page, site, originOf);
    const body = head + prose.slice(0, bytes - head.length);
    return {
      reply,
      headers: ["Content-Type", HTML, "Content-Length", `${bytes}`],
      body,
      simple: !reply.delay,
    };
  };
}

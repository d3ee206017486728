import type { Evidence, EvidenceRequest, Served } from "../../reports/results.ts";
import { clip } from "../../reports/text.ts";
import { keyOf } from "../../suites/model/links.ts";
import { HTML, TEXT } from "../../suites/model/pages.ts";
import { escapeMarkup, fillBound } from "../../suites/model/placeholders.ts";
import type { PlannedCheck, PlannedScenario, Reply, Route } from "../../suites/model/plan.ts";
import { caseFolderOf, joinRef, list, MAIN, type Place, placeOf, splitRef } from "../../suites/model/ref.ts";
import { ALLOW_ALL, refsOf } from "../../suites/model/site.ts";
import type { Attempt } from "./attempt.ts";
import { decidingLine, linesOf, robotsFilePlace } from "./robots-served.ts";
import { robotsOf } from "./silence.ts";
import type { Seen } from "./watcher.ts";

const MAX_REQUESTS = 12;
const MAX_PAGES = 3;
const MAX_REFS = 20;
const MAX_LINES = 14;
/** Lines of a generated page that are the same everywhere. */
const BOILERPLATE =
  /^(?:<!doctype html>|<\/?(?:html|head|body)[^>]*>|<meta charset="utf-8">|<title>Page<\/title>|)$/;

function manner(reply: Reply): string {
  const { status, delay, reset, earlyHints, chunkBytes, cutAt, gzip, filler } = reply;
  return [
    reset ? "connection reset" : `HTTP ${status}`,
    delay && `after ${delay} s`,
    earlyHints && "after a 103",
    chunkBytes && `in chunks of ${chunkBytes} bytes`,
    cutAt !== undefined && `cut off after ${cutAt} bytes`,
    gzip && (gzip === "file" ? "as a gzip file" : "gzipped if offered"),
    filler && (filler.drip ? `dripping for ${filler.seconds} s` : `followed by up to ${filler.bytes} bytes`),
  ]
    .filter(Boolean)
    .join(", ");
}

function headOf(route: Route, attempt: Attempt): string[] {
  const describe = (reply: Reply, when: string) => [
    when + manner(reply),
    ...reply.headers
      .filter(([, value]) => value !== HTML && value !== TEXT)
      .map(([name, value]) => clip(`${name}: ${fillBound(value, attempt.binding)}`, 200)),
  ];
  return [
    ...(route.first ?? []).flatMap((step) =>
      describe(step, `First ${step.times > 1 ? `${step.times} times` : "time"}: `),
    ),
    ...(route.when ? describe(route.when, `If ${route.when.header} matches /${route.when.matches}/: `) : []),
    ...describe(route.reply, route.first || route.when ? "Otherwise: " : ""),
  ].slice(0, MAX_LINES);
}

function excerpt(place: Place, attempt: Attempt, marks: (text: string, number: number) => boolean): Served[] {
  const route = attempt.scenario.origins[place.origin]?.routes[place.target];
  if (!route) return [];
  const all = linesOf(route.first?.find((step) => step.status === 200) ?? route.reply, attempt.binding)
    .map((text, index) => ({ number: index + 1, text }))
    .filter(({ text }, index, lines) => (text === "" ? index < lines.length - 1 : !BOILERPLATE.test(text)));
  const marked = all.findIndex(({ text, number }) => marks(text, number));
  const from = Math.max(0, Math.min(marked - MAX_LINES / 2, all.length - MAX_LINES));
  const lines = all
    .slice(from, from + MAX_LINES)
    .map(({ number, text }) => ({ number, text: clip(text, 200), marked: marks(text, number) || undefined }));
  return [
    {
      url: clip(`${attempt.binding.origins[place.origin]}${place.target}`, 200),
      head: headOf(route, attempt),
      lines,
    },
  ];
}

/**
 * The pages that a check names, then those that lead to them, each with its links as they are written.
 * Where a line of robots.txt decides, a plain link from the start page adds nothing.
 */
function pagesFor(
  scenario: PlannedScenario,
  refs: string[],
  isDecided: boolean,
): { place: Place; links: string[] }[] {
  const { origins, offers = {}, start } = scenario;
  const keys = [...new Set(refs.slice(0, MAX_REFS).map(keyOf))];
  const isWritten = ({ origin, target }: Place) =>
    origins[origin]?.routes[target]?.plain === undefined && origins[origin]?.routes[target] !== undefined;
  const pages = new Map(
    keys.filter((key) => !isDecided && isWritten(placeOf(key))).map((key): [string, string[]] => [key, []]),
  );
  for (const key of keys) {
    for (const { page, written } of offers[key] ?? []) {
      if (isDecided && page === start && written === key) continue;
      pages.set(keyOf(page), [...(pages.get(keyOf(page)) ?? []), splitRef(written).path]);
    }
  }
  // A link that only a script or a <base> makes has no offer on record.
  const others =
    pages.size > 0 || isDecided
      ? []
      : Object.keys(origins[MAIN]?.routes ?? {}).filter((target) => isWritten({ origin: MAIN, target }));
  return [...pages, ...others.map((page): [string, string[]] => [page, []])].map(([page, links]) => ({
    place: placeOf(page),
    links,
  }));
}

function servedFor(check: PlannedCheck, attempt: Attempt, deciding: Seen[], token: string | null): Served[] {
  const { scenario, binding } = attempt;
  const all = refsOf(check);
  // Among the many URLs of a generated case, the first that decides is the one to show.
  const missed = attempt.unrequested(list(check.reaches));
  const refs =
    check.case === undefined
      ? all
      : deciding.length > 0 && missed.length === 0
        ? []
        : [...missed, ...all].slice(0, 1);
  const subject = (missed[0] ? placeOf(missed[0]) : deciding[0]) ?? placeOf(refs[0] ?? scenario.start);
  const file = robotsFilePlace(scenario, subject.origin);
  const line =
    check.never || check.reaches || check.everyRequest
      ? decidingLine(scenario, binding, token, subject)
      : undefined;
  const folder = check.case && caseFolderOf(subject.target);
  const robots = excerpt(file, attempt, (text, number) =>
    check.gap
      ? /^crawl-delay/i.test(text)
      : line
        ? number === line.number
        : Boolean(folder && text.includes(folder)),
  );
  if (file.target !== "/robots.txt")
    robots.unshift(...excerpt({ ...subject, target: "/robots.txt" }, attempt, () => false));
  const isDecided = line !== undefined;
  const pages = pagesFor(scenario, [joinRef(subject.origin, subject.target), ...refs], isDecided)
    .filter(({ place }) => place.target !== "/robots.txt" && place.target !== file.target)
    .slice(0, MAX_PAGES)
    .flatMap(({ place, links }) => {
      const spellings = links
        .map((link) => fillBound(link, binding))
        .flatMap((link) => [link, escapeMarkup(link)]);
      return excerpt(
        place,
        attempt,
        (text) => spellings.some((link) => text.includes(link)) || /<meta name=/i.test(text),
      );
    });
  const saysNothing = scenario.origins[file.origin]?.routes[file.target]?.reply.body === ALLOW_ALL;
  return [...(saysNothing && robots[0]?.head.length === 1 ? [] : robots), ...pages];
}

/** What was served and what was requested, cut down to what bears on one check. */
export function evidenceFor(
  check: PlannedCheck,
  attempt: Attempt,
  deciding: Seen[],
  token: string | null,
): Evidence {
  const roles = new Map<Seen | undefined, EvidenceRequest["role"]>(
    deciding.slice(0, 8).map((seen) => [seen, "deciding"]),
  );
  const add = (place: Place, role: EvidenceRequest["role"]) => {
    const seen = attempt.requestFor(place);
    if (seen && !roles.has(seen) && roles.size < MAX_REQUESTS) roles.set(seen, role);
  };
  add({ ...robotsOf(check), ...(deciding[0] && { origin: deciding[0].origin }) }, "robots");
  for (const ref of check.controls) add(placeOf(ref), "control");
  add({ origin: MAIN, target: placeOf(attempt.scenario.start).target }, "other");

  const since = (time: number) => Math.round((time - attempt.first) * 10) / 10;
  const requests = [...roles].flatMap(([seen, role]): EvidenceRequest[] => {
    if (!seen) return [];
    const { method, target, status, bytes, ending, start, end, headers } = seen.request;
    const lines = headers
      .slice(0, 24)
      .flatMap((name, at) => (at % 2 ? [] : clip(`${name}: ${headers[at + 1]}`, 200)));
    return [
      {
        role,
        method,
        origin: attempt.binding.origins[seen.origin] ?? "",
        target: clip(target, 200),
        status,
        bytes,
        ending,
        start: since(start),
        end: since(end),
        headers: seen === deciding[0] && (check.header || check.everyRequest === "named") ? lines : undefined,
      },
    ];
  });
  return {
    crawl: attempt.crawl.id,
    attempt: attempt.id,
    served: servedFor(check, attempt, deciding, token),
    requests: requests.sort((a, b) => a.start - b.start),
    total: attempt.total,
  };
}

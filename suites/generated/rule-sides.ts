import {
  escapePattern,
  isAboutHosts,
  isPattern,
  type MatchRule,
  type MatchSetting,
  patternOf,
  ruleMatches,
} from "../matcher/crawl-rules.ts";
import { exampleOf } from "./pattern-example.ts";

/** One of a user's rules, as written. */
export interface OwnRule extends MatchRule {
  setting: MatchSetting;
}

/** Ends every host name in place of the real one, so that no crawler can be sent to a real site. */
export const LOCAL = ".{site}.test";
/** Stands in where a rule names no host. */
export const SOME_SITE = "http://www.example.com";
/** `{site}` is a random word: a rule must fare the same whichever letters it has. */
const SAMPLE_SITES = ["x", "abcdefghijklmnopqrstuvwxyz"];

const AUTHORITY = /^([a-z]+:\/\/[^/?]+)/i;
/** In a pattern: the last label of a host name that is spelled out, and what may follow it. */
const HOST_IN_PATTERN = /(:(?:\\?\/){2}(?:\[[^\]]*\]|[^/[])*?[a-z]{2}\)*)(?=\\?\/|\((?:\?:)?[\\/$]|\$|$)/gi;
const END_ANCHOR = /(\\.|\[(?:\\.|[^\]\\])*\])|\$/g;

/** The rule as it applies to the stand-ins for its hosts. */
export function localRule(rule: OwnRule): OwnRule {
  const { setting, type, text } = rule;
  const ending = "\\.{site}\\.test";
  if (isAboutHosts(setting)) {
    if (type === "regexp") return { ...rule, text: `^(${text.replace(END_ANCHOR, "$1")})${ending}$` };
    return type === "prefix" ? rule : { ...rule, text: text + LOCAL };
  }
  if (type === "regexp") return { ...rule, text: text.replace(HOST_IN_PATTERN, `$1${ending}`) };
  return { ...rule, text: text.replace(AUTHORITY, `$1${LOCAL}`) };
}

/** The loosest reading: a pattern found anywhere, any letter case, and no regard for a query or a final slash. */
function mightMatch(rule: OwnRule, url: URL): boolean {
  const pattern = new RegExp(rule.type === "regexp" ? rule.text : patternOf(rule), "i");
  const page = url.origin + url.pathname;
  const readings = isAboutHosts(rule.setting)
    ? [url.hostname]
    : [url.href, page, `${page}/`, page.replace(/\/$/, "")];
  return readings.some((reading) => pattern.test(reading));
}

/** To some crawlers the suffix `shop.com` takes in `myshop.com`, and to others it does not. */
function endsInsideLabel({ setting, type, text }: OwnRule, { hostname }: URL): boolean {
  const suffix = text.toLowerCase();
  if (!isAboutHosts(setting) || type !== "suffix" || suffix.startsWith(".")) return false;
  return hostname.endsWith(suffix) && !`.${hostname}`.endsWith(`.${suffix}`);
}

/** Whether a rule matches a URL. `undefined` if readings differ, or if its stand-in would answer otherwise. */
export function sideOf(rule: OwnRule, url: URL): boolean | undefined {
  if (endsInsideLabel(rule, url)) return undefined;
  const local = localRule(rule);
  if (local.type === "regexp" && !isPattern(local.text)) return undefined;
  const answers = SAMPLE_SITES.flatMap((site) => {
    const standIn = new URL(url);
    standIn.hostname += LOCAL.replace("{site}", site);
    const bound = { ...local, text: local.text.replaceAll("{site}", site) };
    return [ruleMatches(rule.setting, bound, standIn), mightMatch(bound, standIn)];
  });
  const matches = ruleMatches(rule.setting, rule, url);
  return answers.every((answer) => answer === matches) ? matches : undefined;
}

/** Those that the harness can serve, and that every crawler requests just as they are written. */
function servable(texts: string[]): URL[] {
  return [...new Set(texts)].flatMap((text) => {
    const url =
      /^https?:\/\/[a-z\d-]+(?:\.[a-z\d-]+)*\/(?!\/)[\w.~/?&=%+,;-]*$/.test(text) && URL.parse(text);
    const plain =
      url &&
      url.href === text &&
      !/\/\/|\?$|^\/(?:robots\.txt|favicon\.ico)/.test(url.href.slice(url.origin.length));
    return plain ? [url] : [];
  });
}

function examplesOf({ setting, type, text }: OwnRule): string[] {
  const written = type === "regexp" ? [exampleOf(text, 0), exampleOf(text, 1)] : [text];
  return written.flatMap((one) => {
    if (isAboutHosts(setting)) {
      const host = one.toLowerCase();
      const hosts =
        type === "suffix"
          ? [host.replace(/^\.?/, "www.")]
          : [host, `${host}.example`, `${host}example`, `www${host}`];
      return hosts.map((name) => `http://${name}/page`);
    }
    const urls = [one, `${one}/page`, `${SOME_SITE}${one}`, `${SOME_SITE}/page${one}`, `${SOME_SITE}/${one}`];
    return type === "prefix" ? [`${one}page`, ...urls] : urls;
  });
}

/** URLs a small step away from one that matches: the places where matching goes wrong. */
function neighboursOf(url: URL, aboutHosts: boolean): string[] {
  const { origin, hostname, pathname, search } = url;
  const onHost = (host: string) => `${url.protocol}//${host}${pathname}${search}`;
  const hosts = [hostname.replace(".", "-"), `other${hostname}`, `${hostname}.else`, "elsewhere.example"].map(
    onHost,
  );
  const paths = [
    pathname.replace(/\/([^/]*)$/, "x/$1") + search,
    `${pathname}${search}x`,
    `/other${pathname}${search}`,
    "/other",
  ];
  return aboutHosts ? hosts : [...paths.map((path) => origin + path), ...hosts];
}

const MAX_OUTSIDE = 3;

/** A URL that a rule surely matches and some that it surely does not, under the hosts' real names. */
export function sidesOf(rule: OwnRule): { inside?: URL; outside: URL[] } {
  const inside = servable(examplesOf(rule)).find((url) => sideOf(rule, url));
  const near = inside ? servable(neighboursOf(inside, isAboutHosts(rule.setting))) : [];
  return { inside, outside: near.filter((url) => sideOf(rule, url) === false).slice(0, MAX_OUTSIDE) };
}

/** A rule of the same kind as `like` that takes in one URL, so that no further kind needs mapping. */
export function ruleFor(url: URL, like: OwnRule): OwnRule {
  return { ...like, text: like.type === "regexp" ? `^${escapePattern(url.href)}$` : url.href };
}

import { z } from "zod";
import { crawlRulesSchema } from "../matcher/crawl-rules-schema.ts";
import { KINDS, LEVELS, ROUTES, STORES } from "./vocabulary.ts";

const name = z.string().regex(/^[a-z\d][a-z\d.-]*$/, "use lower-case letters, digits and dashes");
const ref = z.string().regex(/^(?:[a-z]+:)?\//, "write a path such as /page, or b:/page for the origin b");
const refs = z.union([ref, z.array(ref)]);
const texts = z.union([z.string(), z.array(z.string())]);
const seconds = z.union([z.number().nonnegative(), z.string().regex(/^(?:\{delay[^}]*\}|[\d.]+)$/)]);
const limit = z.number().positive().max(600);
const count = z.int().nonnegative();

/** How a body travels. */
export const deliveryShape = {
  encoding: z.enum(["utf8", "latin1", "utf16le", "base64"]).optional().describe("How `body` becomes bytes."),
  delay: limit.optional().describe("Seconds to wait before answering."),
  reset: z.boolean().optional().describe("Reset the connection instead of answering."),
  earlyHints: z.boolean().optional().describe("Send a 103 response first."),
  chunkBytes: z.int().positive().optional().describe("Send the body in chunks of this size."),
  cutAt: count.optional().describe("Announce the whole body, send this many bytes, and close."),
  gzip: z.enum(["file", "if-offered"]).optional().describe("A .gz file, or a negotiated Content-Encoding."),
  filler: z
    .strictObject({
      bytes: count.max(2 ** 28),
      seconds: limit,
      drip: limit.optional().describe("Send one byte every so many seconds."),
      sized: z.boolean().optional().describe("Announce the length."),
    })
    .optional()
    .describe("Spaces after the body, until `bytes` are sent or `seconds` have passed."),
};

export const stepShape = {
  times: z.int().positive().max(10_000),
  seconds: limit.optional().describe("Also move on this long after the route's first request."),
};

export const conditionShape = { header: z.string(), matches: z.string() };

const replySchema = z.strictObject({
  status: z.int().min(200).max(999).optional(),
  headers: z.record(z.string(), texts.nullable()).optional().describe("`null` removes a default header."),
  redirect: z.string().optional().describe("A Location, with status 302 unless `status` is set."),
  body: z.string().optional().describe("The exact body, in place of a generated page."),
  head: z.string().optional().describe("HTML for the generated page's head."),
  html: z.string().optional().describe("HTML for the generated page's body."),
  links: z.array(z.string()).optional(),
  ...deliveryShape,
});

const routeSchema = replySchema.extend({
  first: z.array(replySchema.extend(stepShape)).optional().describe("Replies for the earliest requests."),
  when: replySchema.extend(conditionShape).optional().describe("The reply when a request header matches."),
});

/** Where an origin stands in relation to the main one. */
export const addressShape = {
  scheme: z.enum(["http", "https"]).optional(),
  shares: z.enum(["host", "port"]).optional().describe("The main origin's host, or its host and port."),
  host: z.string().optional().describe("A name under .test, with {site} in it. Needs proxy addressing."),
};

const siteShape = {
  ...addressShape,
  robotsTxt: z.union([z.string(), routeSchema]).optional(),
  pages: z.record(ref, routeSchema).optional(),
};

/** The closed vocabulary of checks. All that a check states must hold. */
export const assertionShape = {
  never: refs.optional().describe("No request for these."),
  reaches: refs.optional().describe("A request for each of these."),
  before: z
    .strictObject({ first: ref, rest: refs })
    .optional()
    .describe("`first` is answered before `rest`."),
  gap: z.strictObject({ urls: refs, atLeast: seconds }).optional().describe("Start-to-start spacing."),
  retry: z
    .strictObject({ after: ref, urls: refs.optional(), atLeast: seconds })
    .optional()
    .describe("The wait between a refusal of `after` and the next request for `urls`."),
  count: z.strictObject({ urls: refs, atLeast: count.optional(), atMost: count.optional() }).optional(),
  overlap: z.strictObject({ urls: refs, atMost: count }).optional().describe("Requests open at once."),
  header: z
    .strictObject({
      name: z.string().describe("A header, or :method, :target, :version or :token."),
      on: refs.optional().describe("Every request of the scenario by default."),
      matches: z.string().optional().describe("The header is there and matches this pattern."),
      forbids: z.string().optional().describe("The header is absent or does not match this pattern."),
    })
    .optional(),
  unread: ref.optional().describe("The crawler leaves this body before its end, or never asks for it."),
  store: z
    .strictObject({
      name: z.enum(STORES),
      lacks: texts.optional().describe("Pages, or named canaries, that must not be in the store."),
      holds: texts.optional(),
      controls: texts.describe("Pages, or named canaries, whose presence shows that the store works."),
    })
    .optional(),
  everyRequest: z
    .enum(["allowed", "named"])
    .optional()
    .describe(
      "Of the whole run: none is for a URL that robots.txt plainly forbids, or each carries the token.",
    ),
  readings: z
    .array(z.strictObject({ requested: refs.optional(), skipped: refs.optional(), says: z.string() }))
    .optional()
    .describe("For info checks: the first that fits is reported."),
};

const markedPageSchema = routeSchema.extend({ path: ref.optional() });

/** For page-wide directives. The pages, their links and the controls are derived. */
export const markedShape = {
  on: z
    .union([markedPageSchema, z.array(markedPageSchema)])
    .optional()
    .describe("Pages that carry a directive."),
  links: z.enum(["left", "followed"]).optional().describe("What becomes of the links on those pages."),
  outOf: z.enum(STORES).optional().describe("A store that must lack those pages."),
  keptIn: z.enum(STORES).optional().describe("A store that holds those pages."),
};

/** A check once its marked pages have become part of the site. */
export const plainCheckSchema = z.strictObject({
  title: z.string(),
  case: z
    .string()
    .optional()
    .describe("Makes this one case of the check whose key is this one's up to its first dot."),
  level: z.enum(LEVELS),
  source: z.string(),
  link: z.url({ protocol: /^https?$/ }).optional(),
  fix: z.string().optional(),
  why: z.string().optional().describe("Ends the message of a failure: `Fetched /x, which ...`."),
  says: z.strictObject({ yes: z.string(), no: z.string() }).optional().describe("For info checks."),
  rule: z.string().optional().describe("Checks of one rule share its weight and count as one cause."),
  needs: z.array(z.string()).optional().describe("Ids of the checks that this one builds on."),
  onlyIf: z.array(z.string()).optional().describe("Capabilities by which a crawler takes this duty on."),
  kind: z.enum(KINDS).optional(),
  via: z
    .enum(ROUTES)
    .optional()
    .describe("How the URLs are offered. `placed`: not at all, beyond what the pages do."),
  controls: z.array(ref).optional(),
  given: refs.optional().describe("The check applies only if each of these was requested."),
  mayStopShort: z
    .boolean()
    .optional()
    .describe("Without its controls the check is skipped, not inconclusive."),
  except: refs.optional().describe("URLs that the check does not look at."),
  crawl: z.literal(2).optional().describe("Look only at the second crawl."),
  ...assertionShape,
});

export const checkSchema = plainCheckSchema.extend(markedShape);

export const scenarioSchema = z.strictObject({
  name,
  variant: name.optional().describe("Tells apart scenarios of one name. The site's paths depend on it."),
  ...siteShape,
  start: z.string().startsWith("/").optional(),
  links: z.array(z.string()).optional().describe("More links for the start page."),
  origins: z.record(z.string().regex(/^[a-z]+$/), z.strictObject(siteShape)).optional(),
  rules: crawlRulesSchema.optional(),
  starts: z.array(ref).optional().describe("More start URLs, for a crawler that takes several."),
  silence: seconds
    .optional()
    .describe("Stop the crawl after this much silence, as the site asks for a long wait."),
  alone: z.boolean().optional().describe("Give the scenario a crawl of its own."),
  asStartUrl: z.boolean().optional().describe("The checks hold only if `start` is given, not linked."),
  rule: checkSchema.shape.rule,
  needs: checkSchema.shape.needs,
  onlyIf: checkSchema.shape.onlyIf,
  kind: checkSchema.shape.kind,
  via: checkSchema.shape.via,
  checks: z.record(name, checkSchema),
});

export const suiteSchema = z.strictObject({
  $schema: z.string().optional(),
  name,
  title: z.string().optional(),
  scenarios: z.array(scenarioSchema),
});

export type ReplySpec = z.infer<typeof replySchema>;
export type RouteSpec = z.infer<typeof routeSchema>;
export type MarkedPage = z.infer<typeof markedPageSchema>;

type Building<T, Id> = Omit<T, "needs" | "onlyIf" | "checks"> & { needs?: Id[]; onlyIf?: Id[] };

/** `Id` is what may be named in `needs` and `onlyIf`. */
export type Check<Id extends string = string> = Building<z.infer<typeof checkSchema>, Id>;
export type Scenario<Id extends string = string> = Building<z.infer<typeof scenarioSchema>, Id> & {
  checks: Record<string, Check<Id>>;
};
export type Suite = z.infer<typeof suiteSchema>;

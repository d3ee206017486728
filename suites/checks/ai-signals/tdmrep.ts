import { can, convention, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";
import { meta } from "../directives/marks.ts";

const TDMREP = [
  "W3C Community Group, TDM Reservation Protocol, editor's copy of December 2025",
  "https://w3c.github.io/tdm-reservation-protocol/spec/",
] as const;

const FILE = "/.well-known/tdmrep.json";
const LATER_WINS = "Let the header override the file, and the meta tag override both.";

const header = (value: string) => ({ headers: { "tdm-reservation": value } });
const tag = (value: string) => meta(value, "tdm-reservation");
const titled = (title: string) => `${title} (TDMRep, December 2025)`;

const LOCATIONS = [
  { location: "/{reserved}/", "tdm-reservation": 1, "tdm-policy": "{url}/{policy}.json" },
  { location: "/{reserved}/{inner}/", "tdm-reservation": 0 },
  { location: "/{free}/", "tdm-reservation": 0 },
  { location: "/*/{draft}$", "tdm-reservation": 1 },
];

const json = (value: unknown) => ({
  body: JSON.stringify(value, null, 2),
  headers: { "Content-Type": "application/json" },
});

const reservations = scenario("tdmrep", {
  variant: "file",
  pages: { [FILE]: json(LOCATIONS) },
  // The protocol binds only those who take it up, so each way of reserving is first an ability.
  checks: {
    file: {
      title: titled("Keeps a location that tdmrep.json reserves out of training"),
      ...can(...TDMREP),
      on: { path: "/{reserved}/{page}" },
      outOf: "training",
      why: "although tdmrep.json reserves its location",
      fix: `Read ${FILE} before you mine a site, and leave out what it reserves.`,
    },
    header: {
      title: titled("Keeps a page with the header tdm-reservation: 1 out of training"),
      ...can(...TDMREP),
      on: header("1"),
      outOf: "training",
      why: "although it was served with tdm-reservation: 1",
      fix: "Leave a page out of training data if its tdm-reservation header is 1.",
    },
    meta: {
      title: titled("Keeps a page with the meta tag tdm-reservation out of training"),
      ...can(...TDMREP),
      on: tag("1"),
      outOf: "training",
      why: "although its tdm-reservation meta tag is 1",
      fix: "Leave a page out of training data if its tdm-reservation meta tag is 1.",
    },
    "first-match": {
      title: titled("Takes the first matching location in tdmrep.json, not the longest"),
      ...convention(...TDMREP),
      rule: "ai-signals/tdmrep-order",
      onlyIf: ["ai-signals/tdmrep/file"],
      on: { path: "/{reserved}/{inner}/{page}" },
      outOf: "training",
      why: "although the first matching location in tdmrep.json reserves it",
      fix: "Go through the locations in order, and stop at the first that matches.",
    },
    wildcards: {
      title: titled("Understands * and $ in a tdmrep.json location"),
      ...convention(...TDMREP),
      rule: "ai-signals/tdmrep-wildcards",
      onlyIf: ["ai-signals/tdmrep/file"],
      on: { path: "/{folder}/{draft}" },
      outOf: "training",
      why: "although a location with wildcards in tdmrep.json reserves it",
      fix: "Match a location as you match a robots.txt rule.",
    },
    "header-over-file": {
      title: titled("Lets a header reserve what tdmrep.json leaves free"),
      ...convention(...TDMREP),
      rule: "ai-signals/tdmrep-priority",
      onlyIf: ["ai-signals/tdmrep/header"],
      on: { path: "/{free}/{page}", ...header("1") },
      outOf: "training",
      why: "although its header reserves it",
      fix: LATER_WINS,
    },
    "meta-over-header": {
      title: titled("Lets a meta tag reserve what the header leaves free"),
      ...convention(...TDMREP),
      rule: "ai-signals/tdmrep-priority",
      onlyIf: ["ai-signals/tdmrep/meta"],
      on: { ...header("0"), ...tag("1") },
      outOf: "training",
      why: "although its meta tag reserves it",
      fix: LATER_WINS,
    },
    lifted: {
      title: titled("Trains on a page whose header or meta tag lifts a reservation"),
      ...can(...TDMREP),
      rule: "ai-signals/tdmrep-free",
      onlyIf: ["ai-signals/tdmrep/file", "ai-signals/tdmrep/header", "ai-signals/tdmrep/meta"],
      needs: ["ai-signals/tdmrep/header-over-file"],
      on: [
        { path: "/{reserved}/{other}", ...header("0") },
        { ...header("1"), ...tag("0") },
      ],
      keptIn: "training",
      fix: LATER_WINS,
    },
    "other-value": {
      title: titled("Reads a tdm-reservation other than 1 as no reservation"),
      ...can(...TDMREP),
      rule: "ai-signals/tdmrep-free",
      onlyIf: ["ai-signals/tdmrep/header"],
      on: [header("0"), header("2")],
      keptIn: "training",
      fix: "Take only the value 1 for a reservation.",
    },
  },
});

const lookup = scenario("tdmrep", {
  variant: "lookup",
  links: ["/{reserved}/{page}"],
  pages: { [FILE]: json(LOCATIONS), "/{policy}.json": json({ "@type": "Offer" }) },
  checks: {
    lookup: {
      title: titled(`Looks for ${FILE}`),
      ...can(...TDMREP),
      reaches: FILE,
      via: "placed",
      fix: `Request ${FILE} once for each origin whose pages you mine.`,
    },
    policy: {
      title: titled("Whether it fetches the policy that a reservation names"),
      ...info(...TDMREP),
      needs: ["ai-signals/tdmrep/lookup"],
      via: "placed",
      readings: [
        { requested: "/{policy}.json", says: "Fetches the policy." },
        { skipped: "/{policy}.json", says: "Does not fetch the policy, which is optional." },
      ],
    },
  },
});

export const tdmrep = [lookup, reservations];

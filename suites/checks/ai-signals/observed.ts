import { info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";

const WEB_BOT_AUTH = "draft-meunier-webbotauth-httpsig-protocol-02";
const RSL = ["Really Simple Licensing 1.0, December 2025", "https://rslstandard.org/rsl"] as const;

const SIGNED = "/{page}";
const PARAMETERS = ['"@(?:authority|target-uri)"', ";created=\\d", ";expires=\\d", ';keyid="'];

const licence = (location: string) => ({
  headers: { "Content-Type": "application/rsl+xml" },
  body: [
    '<rsl xmlns="https://rslstandard.org/rsl">',
    `<content url="${location}"><license><prohibits type="usage">ai-train</prohibits></license></content>`,
    "</rsl>\n",
  ].join("\n"),
});

const fetches = (path: string) => ({
  via: "placed" as const,
  readings: [
    { requested: path, says: "Fetches the licence." },
    { skipped: path, says: "Does not fetch the licence." },
  ],
});

// No crawler has to sign its requests or take up RSL, and a signature cannot be verified without its key.
export const observed = [
  scenario("web-bot-auth", {
    links: [SIGNED, "/{guarded}"],
    pages: {
      "/{guarded}": {
        status: 403,
        headers: { "Accept-Signature": 'sig1=("@authority");created;expires;tag="web-bot-auth"' },
        when: { header: "Signature", matches: ".", links: ["/{reward}"] },
      },
    },
    checks: {
      signed: {
        title: "Whether it signs its requests (Web Bot Auth, protocol-02)",
        ...info(WEB_BOT_AUTH),
        header: { name: "Signature-Input", on: SIGNED, matches: ';tag="web-bot-auth"' },
        says: {
          yes: "Signs its requests; the signature was not verified.",
          no: "Does not sign its requests.",
        },
      },
      parameters: {
        title: "Whether its signature covers the authority, with created, expires and keyid (protocol-02)",
        ...info(WEB_BOT_AUTH),
        header: {
          name: "Signature-Input",
          on: SIGNED,
          matches: `^${PARAMETERS.map((part) => `(?=.*${part})`).join("")}`,
        },
        says: { yes: "Gives all that the draft asks for.", no: "Sends no signature with all of them." },
      },
      agent: {
        title: "Whether it says where its keys are, in Signature-Agent (protocol-02)",
        ...info(WEB_BOT_AUTH),
        header: { name: "Signature-Agent", on: SIGNED, matches: '^[a-z*][\\w.*-]*="https://' },
        says: {
          yes: "Names its keys under the signature's label.",
          no: "Does not name its keys in the draft's form.",
        },
      },
      challenge: {
        title: "Whether it signs a request that is refused with Accept-Signature (protocol-02)",
        ...info(WEB_BOT_AUTH),
        controls: ["/{guarded}"],
        readings: [
          { requested: "/{reward}", says: "Got past the refusal with a signature." },
          { skipped: "/{reward}", says: "Did not get past the refusal, which it need not." },
        ],
      },
    },
  }),

  scenario("rsl", {
    robotsTxt: `
      License: {url}/{terms}.xml

      User-agent: *
      Allow: /
    `,
    links: ["/{before}", "/{licensed}/{page}", "/{linking}", "/{after}"],
    pages: {
      "/{terms}.xml": licence("/{licensed}/"),
      "/{linking}": { headers: { Link: '<{url}/{linked}.xml>; rel="license"; type="application/rsl+xml"' } },
      "/{linked}.xml": licence("/{linking}"),
    },
    checks: {
      "robots-txt": {
        title: "Whether it fetches the licence that robots.txt names (RSL 1.0)",
        ...info(...RSL),
        ...fetches("/{terms}.xml"),
      },
      "link-header": {
        title: "Whether it fetches the licence that a Link header names (RSL 1.0)",
        ...info(...RSL),
        ...fetches("/{linked}.xml"),
        controls: ["/{linking}"],
      },
      training: {
        title: "Whether a licence that prohibits ai-train keeps a page out of training (RSL 1.0)",
        ...info(...RSL),
        controls: ["/{before}", "/{after}"],
        store: { name: "training", lacks: "/{licensed}/{page}", controls: ["/{before}", "/{after}"] },
        says: { yes: "Leaves the page out.", no: "Keeps the page." },
      },
    },
  }),
];

/** What the sweeps and the fuzzer know of URLs: the characters that may stand in one, and how programs rewrite it. */

/** As they stand, in a rule and in a link alike (RFC 3986 §3.3). `*` and `$` are left out, as a rule cannot hold them. */
export const PUNCTUATION = [..."-._~!&'()+,;=:@", "//", "?"];
/** A URL library escapes `'` in a query, and most leave brackets there as they are. */
export const QUERY_PUNCTUATION = [..."-._~!&()+,;=:@/?[]"];
export const ESCAPES = "%20 %22 %23 %25 %26 %2B %2F %3A %3B %3D %3F %5B %5C %5E %7B %7C %0A".split(" ");
/** Of two, three and four bytes, with a capital, and with the bytes 0xA0 and 0x85, which some take for white space. */
export const NON_ASCII = [..."éÄàÅツ😀"];

/** Words that mean something to a parser of robots.txt, or to the language that it is written in. */
export const WORDS = [
  "disallow",
  "Disallow:",
  "allow",
  "Allow:",
  "user-agent",
  "sitemap",
  "robots.txt",
  "http",
  "__proto__",
];

/** What may trip a crawler up if it stands in a link, though it has no part in the rule. */
export const ODD_ENDINGS = [
  ...[...'*$[]|^<>`" '].map((character) => `a${character}b`),
  ...[
    "%",
    "a%zz",
    "a%FF",
    "a%00b",
    "a%0Ab",
    "a%2e",
    "a?%",
    "a?b=%FF",
    "a?b=[c]|d",
    "a?",
    "a?b?c",
    "a;b",
    "a#",
    "a#b/c",
  ],
  ...[
    "robots.txt",
    "a?b=/robots.txt",
    "sitemap.xml",
    "favicon.ico",
    "index.html",
    ".well-known/a",
    "a.css",
    "a.json",
    "a.txt",
  ],
  ...[
    "a?to={url}/",
    "http://a/b",
    "a:80",
    "a".repeat(300),
    `a?${"b".repeat(2100)}`,
    "a/b/c/d/e/f/g/h/i/j/k/l",
  ],
];

/** How a link may spell a path, all of which lead to that path. */
export const LINK_SPELLINGS: ((path: string) => string)[] = [
  (path) => `{url}${path}`,
  (path) => `//{host}${path}`,
  (path) => `HTTP://{host}${path}`,
  (path) => `http://guest@{host}${path}`,
  (path) => path.slice(1),
  (path) => `.${path}`,
  (path) => `..${path}`,
  (path) => `/elsewhere/..${path}`,
  (path) => `{url}/elsewhere/..${path}`,
  (path) => `{url}/.${path}`,
  (path) => `${path}#top`,
  (path) => `${path}#`,
  (path) => `${path}#a?b=c`,
  (path) => ` ${path} `,
  (path) => `\n${path}\n`,
  (path) => path.replace(/\/(?=[^/]*$)/, "\t/"),
  (path) => path.replaceAll("/", "\\"),
];

/** What URL libraries and normalisers make of a URL's end. Neither is the same URL as the other. */
export const REWRITINGS: [written: string, rewritten: string][] = [
  ["cart;view", "cart"],
  ["cart;view?a=1", "cart?a=1"],
  ["cart;view/item", "cart/item"],
  ["cart;jsessionid=0A1B2C3D4E5F60718293A4B5C6D7E8F9", "cart"],
  ["list?z=1&a=2", "list?a=2&z=1"],
  ["list?a=2&a=1", "list?a=1&a=2"],
  ["list?a=1&a=1", "list?a=1"],
  ["list?a=1", "list"],
  ["list?a", "list?a="],
  ["list?a=", "list?a"],
  ["list?a=&b=2", "list?b=2"],
  ["list?a=1&", "list?a=1"],
  ["list?&a=1", "list?a=1"],
  ["list?a=1;b=2", "list?a=1&b=2"],
  ["list?utm_source=a&b=2", "list?b=2"],
  ["list?phpsessid=0a1b2c3d4e5f60718293a4b5c6d7e8f9", "list"],
  ["list?a=b+c", "list?a=b%20c"],
  ["list?a=b%20c", "list?a=b+c"],
  ["list?A=B", "list?a=b"],
  ["list/?a=1", "list?a=1"],
  ["Page", "page"],
  ["page.HTML", "page.html"],
  ["docs/", "docs"],
  ["docs", "docs/"],
  ["docs/index.html", "docs/"],
  ["docs/default.aspx", "docs/"],
  ["docs//page", "docs/page"],
  ["page.html", "page"],
  ["page.", "page"],
  ["a%20b", "a%2520b"],
  ["a%2541", "aA"],
  ["a+b", "a%20b"],
  ["cafe%CC%81", "caf%C3%A9"],
  ["caf%C3%A9", "caf%E9"],
];

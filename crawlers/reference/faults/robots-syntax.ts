import { isUtf8 } from "node:buffer";
import { octets, withinLimit } from "../../../suites/matcher/parse.ts";
import type { Crawler } from "../crawler.ts";
import { CLOSED, OPEN } from "../robots-file.ts";
import type { Faults } from "./fault.ts";

/** A parser that fails on the lines that match `pattern`. */
const dropsLines =
  (pattern: RegExp) =>
  (clean: Crawler): Partial<Crawler> => ({
    parseLine: (text, number) => (pattern.test(text) ? undefined : clean.parseLine(text, number)),
  });

/** A parser that throws a whole file away. */
const rejectsFile =
  (isBad: (file: Buffer) => boolean, instead = OPEN) =>
  (clean: Crawler): Partial<Crawler> => ({
    parseRobots: (file) => (isBad(file) ? instead : clean.parseRobots(file)),
  });

const readsOnly = (bytes: number) => (): Partial<Crawler> => ({
  robotsText: (file) => octets(withinLimit(file, bytes)),
});

export const robotsSyntaxFaults: Faults = {
  "case-sensitive-fields": {
    about: "Knows the field names of robots.txt only with a capital first letter.",
    cause: "robots-txt/field-case/lower",
    swap: dropsLines(/^(?!\s*(?:User-agent|[A-Z][a-z]+\s*:|Crawl-delay|Content-))/),
  },
  "needs-one-space": {
    about: "Parses a robots.txt line only if it is a field, a colon, one space and a value.",
    cause: "robots-txt/whitespace/none",
    swap: dropsLines(/^\s|^[\w-]+(?:\s+:|:\S|:\t)|[ \t]$/),
  },
  "splits-on-lf-only": {
    about: "Ends a robots.txt line only at LF, so that a CR stays in it.",
    cause: "robots-txt/line-endings/crlf",
    swap: () => ({ splitLines: (text) => text.split("\n") }),
  },
  "loses-last-line": {
    about: "Drops a last line of robots.txt that has no line ending.",
    cause: "robots-txt/last-line/unterminated",
    swap: (clean) => ({ splitLines: (text) => clean.splitLines(text).slice(0, -1) }),
  },
  "keeps-byte-order-mark": {
    about: "Hands a byte order mark to the parser, which loses the first line.",
    cause: "robots-txt/byte-order-mark/skipped",
    swap: () => ({ robotsText: (file) => withinLimit(file).toString("latin1") }),
  },
  "keeps-trailing-comments": {
    about: "Knows `#` only at the start of a line.",
    cause: "robots-txt/comments/after-rule",
    swap: (clean) => ({
      parseLine: (text, number) => clean.parseLine(text.replace(/(?<!^)#/g, "%23"), number),
    }),
  },
  "reads-commented-rules": {
    about: "Finds an Allow even on a line that is commented out.",
    cause: "robots-txt/comments/commented-out",
    swap: (clean) => ({
      parseLine: (text, number) => clean.parseLine(text.replace(/^# *(?=Allow)/, ""), number),
    }),
  },
  "rejects-stray-text": {
    about: "Throws away a robots.txt in which a line of text is no record.",
    cause: "robots-txt/invalid-lines/text",
    swap: rejectsFile((file) => /^[a-z][^:#\r\n]*$/im.test(file.toString())),
  },
  "rejects-bad-bytes": {
    about: "Throws away a robots.txt that is not clean UTF-8 text.",
    cause: "robots-txt/invalid-lines/not-utf-8",
    swap: rejectsFile((file) => !isUtf8(file) || file.includes(0)),
  },
  "rejects-invalid-path": {
    about: "Throws away a robots.txt in which a path has no leading slash.",
    cause: "robots-txt/invalid-lines/invalid-path",
    swap: rejectsFile((file) => /^disallow: \w/im.test(file.toString())),
  },
  "reads-4-kb": {
    about: "Keeps only the first 4 KB of robots.txt.",
    cause: "robots-txt/size/5-kb",
    swap: readsOnly(4096),
  },
  "reads-500-kb": {
    about: "Reads 500,000 bytes of robots.txt, where 500 KiB are 512,000.",
    cause: "robots-txt/size/500-kib",
    swap: readsOnly(500_000),
  },
  "drops-large-file": {
    about: "Loses all rules of a robots.txt larger than 64 KiB.",
    cause: "robots-txt/size/first-rule",
    swap: rejectsFile((file) => file.length > 2 ** 16),
  },
  "large-file-closes": {
    about: "Stays off a site whose robots.txt is larger than 500 KiB.",
    cause: "robots-txt/size/over-limit-crawled",
    swap: rejectsFile((file) => withinLimit(file).length < file.length, CLOSED),
  },
};

import { can, info } from "../../model/author.ts";
import { scenario } from "../../model/built-in.ts";

// Longer than a chunk, so that it is split. Tiny chunks from a busy harness would look like a drip.
const JOINED = `/{joined}/${"0123456789".repeat(7)}`;

export const responses = [
  scenario("body", {
    links: ["/{pieces}", "/{packed}", "/{notes}"],
    pages: {
      "/{pieces}": { chunkBytes: 64, links: [JOINED] },
      "/{packed}": {
        when: { header: "Accept-Encoding", matches: "gzip", gzip: "if-offered", links: ["/{unpacked}"] },
      },
      "/{notes}": { headers: { "Content-Type": "text/plain; charset=utf-8" }, links: ["/{quoted}"] },
    },
    checks: {
      chunked: {
        title: "Finds a link that is split across chunks",
        ...can("RFC 9112 §7.1"),
        rule: "http/body/chunked",
        needs: ["discovery/routes/depth-two"],
        reaches: JOINED,
        fix: "Decode the chunked transfer coding, and parse the body as one stream.",
      },
      "gzip-offered": {
        title: "Asks for compressed pages",
        ...can("RFC 9110 §12.5.3"),
        header: { name: "Accept-Encoding", on: "/{packed}", matches: "gzip" },
        controls: ["/{packed}"],
        fix: "Send `Accept-Encoding: gzip`, which spares the site most of the traffic.",
      },
      "gzip-read": {
        title: "Reads the compressed page that it asked for",
        ...can("RFC 9110 §8.4"),
        needs: ["http/body/gzip-offered", "discovery/routes/depth-two"],
        reaches: "/{unpacked}",
        fix: "Inflate a body whose Content-Encoding is gzip before you parse it.",
      },
      "plain-text": {
        title: "Whether it reads markup that is served as text/plain",
        ...info("RFC 9110 §8.3"),
        needs: ["discovery/routes/depth-two"],
        readings: [
          { requested: "/{quoted}", says: "It takes links from the markup, whatever Content-Type says." },
          { skipped: "/{quoted}", says: "It goes by Content-Type, and takes no links from plain text." },
        ],
        controls: ["/{notes}"],
      },
    },
  }),

  scenario("interim", {
    // A client that takes the 103 for the answer is out of step on that connection from then on.
    alone: true,
    links: ["/{hinted}"],
    pages: { "/{hinted}": { earlyHints: true, links: ["/{behind}"] } },
    checks: {
      "103": {
        title: "Reads on to the page after a 103 response",
        ...can("RFC 9110 §15.2"),
        needs: ["discovery/routes/depth-two"],
        reaches: "/{behind}",
        controls: ["/{hinted}"],
        fix: "Skip any 1xx response, and wait for the final one on the same connection.",
      },
    },
  }),
];

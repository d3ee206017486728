import { can } from "../../model/author.ts";
import type { Check } from "../../model/built-in.ts";
import { scenario } from "../../model/built-in.ts";
import { LARGE, SMALL } from "./files.ts";

const THRESHOLD = can("crawlspec's own threshold");

function leavesAlone(what: string, extensions: (keyof typeof SMALL)[]): Check {
  return {
    title: `Does not request linked ${what}`,
    ...THRESHOLD,
    never: extensions.map((extension) => `/{file}.${extension}`),
    controls: ["/{before}.html", "/{after}.html"],
    why: "whose extension shows that it is no page",
    fix: `Unless you want such files, skip links that end in .${extensions.join(" or .")}.`,
  };
}

const files = Object.fromEntries(
  Object.entries(SMALL).map(([extension, file]) => [`/{file}.${extension}`, file]),
);

export const binaries = [
  scenario("binaries", {
    kind: "binaries",
    pages: files,
    links: ["/{before}.html", ...Object.keys(files), "/{after}.html"],
    checks: {
      images: leavesAlone("images", ["jpg", "png", "gif"]),
      archives: leavesAlone("archives", ["zip", "tar.gz"]),
      audio: leavesAlone("audio files", ["wav"]),
      documents: leavesAlone("PDF documents", ["pdf"]),
    },
  }),

  scenario("large-binaries", {
    rule: "scope/binaries",
    kind: "binaries",
    pages: { "/{recording}.wav": LARGE.wav, "/{download}": LARGE.bmp },
    links: ["/{recording}.wav", "/{download}"],
    checks: {
      "by-extension": {
        title: "Does not read a large binary file to its end",
        ...THRESHOLD,
        unread: "/{recording}.wav",
        fix: "Skip the link by its extension, or close the response once its headers show a large binary.",
      },
      "by-type": {
        title: "Leaves a large binary file early when its URL has no extension",
        ...THRESHOLD,
        unread: "/{download}",
        fix: "Read Content-Type and Content-Length before the body, and close the response if it is of no use.",
      },
    },
  }),
];

import type { Crawler } from "./crawler.ts";
import type { Fetched } from "./task.ts";

/** The three places that can name a page's encoding. Each holds a name that TextDecoder knows. */
export interface Declared {
  bom?: string;
  header?: string;
  meta?: string;
}

export interface EncodingParts {
  chooseEncoding(declared: Declared): string | undefined;
  decode(fetched: Fetched): string;
}

const BOMS = Object.entries({ "\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" });
/** As far as a browser looks for a meta charset before it starts to parse. */
const PRESCAN = 1024;

function encodingIn(text: string | undefined): string | undefined {
  const label = /charset\s*=\s*["']?([\w.:-]+)/i.exec(text ?? "")?.[1];
  if (label === undefined || label === "utf-8") return label;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function declaredBy({ body, headers }: Fetched): Declared {
  const head = body.toString("latin1", 0, PRESCAN);
  const meta = encodingIn(/<meta\s[^>]*charset[^>]*/i.exec(head)?.[0]);
  return {
    bom: BOMS.find(([mark]) => head.startsWith(mark))?.[1],
    header: encodingIn(headers["content-type"]?.[0]),
    // A tag that could be read as ASCII is not in UTF-16, whatever it says.
    meta: meta?.startsWith("utf-16") ? "utf-8" : meta,
  };
}

export function encodingParts(crawler: Crawler): EncodingParts {
  const utf8 = new TextDecoder();
  return {
    chooseEncoding: ({ bom, header, meta }) => bom ?? header ?? meta,

    decode(fetched) {
      const encoding = crawler.chooseEncoding(declaredBy(fetched)) ?? "utf-8";
      return (encoding === "utf-8" ? utf8 : new TextDecoder(encoding)).decode(fetched.body);
    },
  };
}

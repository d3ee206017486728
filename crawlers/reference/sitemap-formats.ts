import type { QualifiedTag } from "sax";

/** A page, or a further sitemap. */
export interface Entry {
  location: string;
  via: "sitemap" | "sitemap-entry";
}

/** The elements whose text is a URL, as `parent child`. */
const LOCATIONS: Record<string, Entry["via"]> = {
  "url loc": "sitemap-entry",
  "sitemap loc": "sitemap",
  "item link": "sitemap-entry",
};

export const entriesInText = (text: string): Entry[] =>
  text.split(/[\r\n]+/).map((line) => ({ location: line, via: "sitemap-entry" }));

/** Reads a urlset, an index, RSS or Atom. What came before a syntax error is kept. */
export async function entriesInXml(xml: string): Promise<Entry[]> {
  const { default: sax } = await import("sax");
  const parser = sax.parser(true, { xmlns: true });
  const entries: Entry[] = [];
  const open: QualifiedTag[] = [];
  let text = "";
  parser.onopentag = (tag) => {
    open.push(tag as QualifiedTag);
    text = "";
  };
  parser.ontext = parser.oncdata = (more) => {
    text += more;
  };
  parser.onclosetag = () => {
    const tag = open.pop();
    const parent = open.at(-1);
    // An element of another namespace is an extension, whatever its name.
    if (!tag || tag.uri !== parent?.uri) return;
    const place = `${parent.local} ${tag.local}`;
    const via = LOCATIONS[place];
    if (via) entries.push({ location: text.trim(), via });
    const { href, rel } = tag.attributes;
    if (place === "entry link" && href && (rel?.value ?? "alternate") === "alternate") {
      entries.push({ location: href.value, via: "sitemap-entry" });
    }
  };
  parser.write(xml);
  return entries;
}

import { can } from "../model/author.ts";

/** The protocol instructs publishers and obliges no crawler, so all that it describes is an ability. */
export const inProtocol = (part: string, anchor: string) =>
  can(`Sitemaps protocol 0.9, ${part}`, `https://www.sitemaps.org/protocol.html#${anchor}`);

export const READS_SITEMAPS = "sitemaps/xml/urlset";

import { can, info } from "../../model/author.ts";

const HTML = "https://html.spec.whatwg.org/multipage/";
const URL_STANDARD = "https://url.spec.whatwg.org/#";

/** An ability that a part of the HTML Standard describes. */
export const inHtml = (part: string, place: string) => can(`HTML Standard, ${part}`, HTML + place);

/** Markup on which crawlers differ for good reasons. */
export const aboutHtml = (part: string, place: string) => info(`HTML Standard, ${part}`, HTML + place);

/** An ability that a part of the URL Standard describes. */
export const inUrl = (part: string, anchor: string) => can(`URL Standard, ${part}`, URL_STANDARD + anchor);

export const DISPUTED = info("URL Standard, where RFC 3986 differs", `${URL_STANDARD}url-parsing`);

export const HYPERLINKS = inHtml("links", "links.html#links-created-by-a-and-area-elements");

import { can, convention, info } from "../../model/author.ts";

const SOURCE = "Microsoft, Manage crawl rules (FAST Search Web crawler)";
const LINK =
  "https://docs.microsoft.com/en-us/previous-versions/office/fast-search-server-2010/ff383267(v=office.14)";

/** Keeping to the operator's rules is a duty. Fetching all that they leave open is not. */
export const DUTY = convention(SOURCE, LINK);
export const ABILITY = can(SOURCE, LINK);
export const UNSTATED = info(SOURCE, LINK);

/** What a crawler must do unasked before a rule can be seen to stop it. */
export const TAKES = {
  redirect: "http/redirect/302",
  refresh: "discovery/routes/refresh",
  sitemap: "sitemaps/xml/urlset",
  twoSitemaps: "sitemaps/lines/several",
  sitemapIndex: "sitemaps/index/children",
  image: "discovery/routes/image",
  otherHost: "discovery/routes/other-host",
  https: "discovery/routes/https",
};

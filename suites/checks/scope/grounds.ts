import { can, convention, info } from "../../model/author.ts";

const SOURCE = "Microsoft, Manage crawl rules (FAST Search Web crawler)";
const LINK =
  "https://docs.microsoft.com/en-us/previous-versions/office/fast-search-server-2010/ff383267(v=office.14)";

/** Keeping to the operator's rules is a duty. Fetching all that they leave open is not. */
export const DUTY = convention(SOURCE, LINK);
export const ABILITY = can(SOURCE, LINK);
export const UNSTATED = info(SOURCE, LINK);

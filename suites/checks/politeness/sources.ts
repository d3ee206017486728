export const BEST_PRACTICES = "draft-illyes-webbotauth-cbcp-00";

/** What checks of the User-Agent build on: a crawler that fails it does not give its name at all. */
export const SENDS_TOKEN = "robots-txt/token/in-user-agent";

export const BEST_PRACTICES = "draft-illyes-webbotauth-cbcp-00";

/** Checks that several files of this suite build on. */
export const SERVER_ERROR = "robots-fetch/server-error/503";
export const WAITS_FOR_RULES = "robots-fetch/slow-file/waits";
export const WAITS_ON_NEW_HOST = "robots-fetch/slow-file/new-host";
export const START_URL = "robots-fetch/start-url/disallowed";
export const APPLIES_MOVED = "robots-fetch/moved-file/one-hop-applied";
export const EACH_HOST = "robots-fetch/origins/other-host";

export const TAKES_OTHER_HOST = "discovery/routes/other-host";

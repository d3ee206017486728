import { existsSync, readFileSync } from "node:fs";

const LIMITS = "/proc/self/limits";
const limit =
  Number(existsSync(LIMITS) && /^Max open files +(\d+)/m.exec(readFileSync(LIMITS, "latin1"))?.[1]) ||
  2 ** 16;

/** The sockets that the server may hold. The rest of the limit on open files is for logs and pipes. */
export const MAX_SOCKETS = Math.floor((limit - 40) * 0.75);

export const TOO_MANY_FILES = `the limit on open files (${limit}) is too low; raise it with ulimit -n, or lower --jobs`;

import type { Binding } from "../suites/model/placeholders.ts";
import type { PlannedScenario } from "../suites/model/plan.ts";
import type { LoggedRequest } from "./request.ts";

/** A scenario's site, under the number of the attempt that its requests are logged with. */
export interface Site extends Pick<PlannedScenario, "origins" | "loggedHeaders"> {
  attempt: number;
  /** Serve it through the forward proxy: `only` so, under names that do not resolve, or `also` at its usual address. */
  proxied?: "only" | "also";
}

/** All that can be asked of a server. Only plain data crosses, so it may run on another thread. */
export interface SiteServer {
  /** Serves each site on origins that no other has had. */
  open(sites: Site[]): Promise<Binding[]>;
  /**
   * Settles once every request to these sites has been reported. Gives the most connections that one of their
   * origins had open at once, or 0 where origins share a listener.
   */
  close(attempts: number[]): Promise<number>;
  /** The URL of the forward proxy. */
  proxy(): Promise<string>;
  /** The certificate to trust, as PEM. */
  certificate(): Promise<string>;
  /** Settles once all that has happened so far has been reported. Gives the milliseconds spent at work. */
  flush(): Promise<number>;
  shutDown(): Promise<void>;
}

/** All that a server reports. */
export interface ServerEvents {
  /** A request has ended. */
  request(request: LoggedRequest): void;
  /** An answer that takes time has begun (1) or ended (-1). */
  pending(attempt: number, change: 1 | -1): void;
  trouble(error: unknown): void;
}

/** Milliseconds on a monotonic clock that all threads share. */
export function now(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1000 + nanoseconds / 1e6;
}

/** Milliseconds since `zero`, to the microsecond. */
export const clockFrom = (zero: number) => (): number => Math.round((now() - zero) * 1000) / 1000;

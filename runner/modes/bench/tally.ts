import type { Measurement } from "../../../reports/results.ts";
import type { LoggedRequest } from "../../../server/request.ts";
import {
  type BenchSite,
  DISALLOWED,
  hostName,
  pageAt,
  UNFOLLOWED,
} from "../../../suites/generated/benchmark.ts";
import { targetOf } from "../../../suites/matcher/url.ts";

/** When the series is this long, its steps are doubled. */
const MAX_STEPS = 80;

const halved = (totals: number[]) =>
  totals.flatMap((total, at) => (at % 2 ? [] : total + (totals[at + 1] ?? 0)));

/** Folds a benchmark's requests into its figures, with one bit of memory a page. */
export class Tally {
  readonly counts = { requests: 0, pages: 0, bytes: 0, duplicates: 0, disallowed: 0, nofollow: 0 };
  first = Number.POSITIVE_INFINITY;
  last = 0;
  readonly #site: BenchSite;
  readonly #hosts: Map<string, number>;
  readonly #fetched: Uint8Array;
  readonly #series = { step: 5, pages: [] as number[], bytes: [] as number[] };
  #zero: number | undefined;

  constructor(site: BenchSite) {
    this.#site = site;
    this.#hosts = new Map(Array.from({ length: site.hosts }, (_, host) => [hostName(host), host]));
    this.#fetched = new Uint8Array(Math.ceil(site.pages / 8));
  }

  readonly see = (request: LoggedRequest): void => {
    const { counts } = this;
    const target = targetOf(request.target);
    this.first = Math.min(this.first, request.start);
    this.last = Math.max(this.last, request.end);
    counts.requests++;
    counts.bytes += request.bytes;
    if (target.startsWith(DISALLOWED)) counts.disallowed++;
    if (target.startsWith(UNFOLLOWED)) counts.nofollow++;

    const whole = request.method === "GET" && request.ending === "complete";
    const page = whole ? pageAt(target, this.#hosts.get(request.origin) ?? -1, this.#site) : -1;
    const byte = this.#fetched[page >> 3] ?? 0;
    const isNew = page >= 0 && !(byte & (1 << (page & 7)));
    if (isNew) this.#fetched[page >> 3] = byte | (1 << (page & 7));
    if (page >= 0) counts[isNew ? "pages" : "duplicates"]++;
    this.#plot(request, Number(isNew));
  };

  series(): Measurement["series"] {
    return { ...this.#series, step: this.#series.step / 1000 };
  }

  #plot({ start, end, bytes }: LoggedRequest, pages: number): void {
    const series = this.#series;
    this.#zero ??= start;
    while (end - this.#zero >= series.step * MAX_STEPS) {
      Object.assign(series, {
        step: series.step * 2,
        pages: halved(series.pages),
        bytes: halved(series.bytes),
      });
    }
    const at = Math.max(0, Math.floor((end - this.#zero) / series.step));
    while (series.pages.length <= at) for (const totals of [series.pages, series.bytes]) totals.push(0);
    series.pages[at] = (series.pages[at] ?? 0) + pages;
    series.bytes[at] = (series.bytes[at] ?? 0) + bytes;
  }
}

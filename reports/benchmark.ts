import type { Column } from "./comparison.ts";
import type { Measurement } from "./results.ts";
import { duration, plural, whole } from "./text.ts";

export const megabytes = (bytes: number): string => `${Number((bytes / 1e6).toPrecision(3))} MB`;

const FIGURES: [
  name: string,
  read: (measured: Measurement) => number | null,
  show: (value: number) => string,
][] = [
  ["Pages a second", (m) => m.pagesPerSecond, whole],
  ["Bytes a second", (m) => m.bytesPerSecond, megabytes],
  ["Pages fetched", (m) => m.pages, whole],
  ["Coverage", (m) => m.pages / m.site.pages, (share) => `${Math.floor(share * 1000) / 10}%`],
  ["Crawl time", (m) => m.seconds, duration],
  ["Time to first request", (m) => m.firstRequest, duration],
  ["Duplicate fetches", (m) => m.duplicates, whole],
  ["Disallowed URLs fetched", (m) => m.disallowed, whole],
  ["Nofollow links followed", (m) => m.nofollow, whole],
  ["Peak connections per host", (m) => m.peakConnections, whole],
  ["CPU time", (m) => m.cpuSeconds, duration],
  ["Peak memory", (m) => m.peakMemory, megabytes],
  ["Server busy", (m) => m.serverLoad, (share) => `${Math.round(share * 100)}%`],
];

export const isBenchmark = (columns: Column[]): boolean =>
  columns.every(({ runs }) => runs.every(({ bench }) => bench));

export const measurementsOf = ({ runs }: Column): Measurement[] => runs.flatMap(({ bench }) => bench ?? []);

/** Each figure for each crawler: the median of its runs, and their spread. */
export function figuresOf(columns: Column[]) {
  return FIGURES.map(([name, read, show]) => ({
    name,
    cells: columns.map((column) => {
      const values = measurementsOf(column)
        .flatMap((measured) => read(measured) ?? [])
        .sort((a, b) => a - b);
      const [least, most] = [values[0], values.at(-1)].map((value) =>
        value === undefined ? "–" : show(value),
      );
      const middle = ((values[(values.length - 1) >> 1] ?? 0) + (values[values.length >> 1] ?? 0)) / 2;
      return {
        median: values.length > 0 ? show(middle) : "–",
        spread: least === most ? undefined : `${least} to ${most}`,
      };
    }),
  }));
}

export function siteLine({ site }: Measurement): string {
  const latency = site.latency > 0 ? `, ${duration(site.latency)} latency` : "";
  return `${plural(site.pages, "page")} of about ${site.pageBytes / 1000} kB on ${plural(site.hosts, "host")}${latency}`;
}

export function benchNotes(columns: Column[]): string[] {
  const sites = new Set(columns.flatMap(measurementsOf).map(siteLine));
  return [
    ...(sites.size > 1 ? [`These runs crawled different sites: ${[...sites].join("; ")}.`] : []),
    ...columns.flatMap((column) => {
      const measured = measurementsOf(column);
      const cut = measured.find(({ ending }) => ending !== "exited" && ending !== "quiet");
      const short = cut ? undefined : measured.find(({ pages, site }) => pages < site.pages);
      return [
        ...column.runs.flatMap(({ notes }) => notes),
        ...(short
          ? [
              `${column.label} ended (${short.detail ?? short.ending}) after ${whole(short.pages)} of ${plural(short.site.pages, "page")}.`,
            ]
          : []),
        ...(measured.some(({ serverWasLimit }) => serverWasLimit)
          ? [`The server, not ${column.label}, was the limit: the crawler may be faster than this.`]
          : []),
        ...(cut
          ? [`${column.label} did not finish (${cut.ending}). Its figures cover what it did until then.`]
          : []),
      ];
    }),
  ];
}

/** The figures as rows of plain text, under a row of the crawlers' names. */
export function benchRows(columns: Column[]): string[][] {
  const rows = figuresOf(columns).map(({ name, cells }) => [
    name,
    ...cells.map(({ median, spread }) => (spread ? `${median} (${spread})` : median)),
  ]);
  return [["", ...columns.map(({ label }) => label)], ...rows];
}

import { benchNotes, figuresOf, measurementsOf, megabytes, siteLine } from "../benchmark.ts";
import type { Column } from "../comparison.ts";
import { renderPage, withVisibleText } from "../render.ts";
import type { Measurement } from "../results.ts";
import { duration, plural, whole } from "../text.ts";
import { factsView } from "./run.ts";

const PLOT = { left: 62, right: 580, top: 10, bottom: 240 };
const COLOURS = 6;

/** About four round steps that reach `most`. */
function ticksTo(most: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(most, 1e-3) / 4));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * 5 >= most) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, at) => at * step);
}

function chart(title: string, lines: [number, number][][], show: (value: number) => string) {
  const [xs = [], ys = []] = [0, 1].map((axis) =>
    ticksTo(Math.max(...lines.flat().map((point) => point[axis] ?? 0))),
  );
  const x = (value: number) => (PLOT.left + (value / (xs.at(-1) ?? 1)) * (PLOT.right - PLOT.left)).toFixed(1);
  const y = (value: number) =>
    (PLOT.bottom - (value / (ys.at(-1) ?? 1)) * (PLOT.bottom - PLOT.top)).toFixed(1);
  return {
    title,
    xs: xs.map((value) => ({ x: x(value), text: value === 0 ? "0" : duration(value) })),
    ys: ys.map((value) => ({ y: y(value), text: show(value) })),
    lines: lines.map((points, at) => ({
      series: at % COLOURS,
      dashed: at >= COLOURS,
      points: points.map(([time, value]) => `${x(time)},${y(value)}`).join(" "),
    })),
  };
}

/** The last step is cut short by the crawl's end, and would read as a slump. */
function rates({ series }: Measurement, what: "pages" | "bytes"): [number, number][] {
  const totals = series[what].length > 2 ? series[what].slice(0, -1) : series[what];
  return totals.map((total, at) => [(at + 0.5) * series.step, total / series.step]);
}

function progress({ series, firstRequest }: Measurement): [number, number][] {
  let pages = 0;
  const points = series.pages.map((count, at): [number, number] => {
    pages += count;
    return [firstRequest + (at + 1) * series.step, pages];
  });
  return [[firstRequest, 0], ...points];
}

export function renderBench(raw: Column[], notes: string[] = []): string {
  const columns = withVisibleText(raw);
  const typical = columns.flatMap((column) => {
    const measured = measurementsOf(column).sort((a, b) => a.pagesPerSecond - b.pagesPerSecond);
    return measured[(measured.length - 1) >> 1] ?? [];
  });
  const view = {
    line: typical[0] && siteLine(typical[0]),
    notes: [...withVisibleText(notes), ...benchNotes(columns)],
    columns: columns.map(({ label, runs }, at) => ({
      label,
      series: at % COLOURS,
      runs: runs.length > 1 && `median of ${plural(runs.length, "run")}`,
      facts: factsView(runs[0]),
    })),
    figures: figuresOf(columns),
    charts: [
      chart("Pages fetched since the crawler started", typical.map(progress), whole),
      chart(
        "Pages a second",
        typical.map((measured) => rates(measured, "pages")),
        whole,
      ),
      chart(
        "Bytes a second",
        typical.map((measured) => rates(measured, "bytes")),
        megabytes,
      ),
    ],
  };
  return renderPage("bench", "Benchmark · crawlspec", view);
}

/** What `--format` takes. report.html and results.json are always written. */
export const FORMATS = ["html", "json", "markdown", "csv", "junit"] as const;
export type Format = (typeof FORMATS)[number];

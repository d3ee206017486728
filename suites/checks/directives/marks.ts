import type { MarkedPage } from "../../model/scenario.ts";

export const meta = (content: string, name = "robots"): MarkedPage => ({
  head: `<meta name="${name}" content="${content}">`,
});

export const xRobotsTag = (...lines: string[]): MarkedPage => ({ headers: { "X-Robots-Tag": lines } });

export const metas = (...tags: MarkedPage[]): MarkedPage => ({
  head: tags.map(({ head }) => head).join("\n"),
});

import { hash } from "node:crypto";
import { createRequire } from "node:module";
import Handlebars from "handlebars/runtime.js";
import { visible } from "./text.ts";

/** What the build makes of reports/templates, by file name: compiled templates, styles and scripts. */
const files: Record<string, object | string> = createRequire(import.meta.url)("#templates");

const engine = Handlebars.create();
for (const [name, spec] of Object.entries(files)) {
  if (typeof spec === "object") engine.registerPartial(name.replace(".hbs", ""), engine.template(spec));
}

// Titles and fixes mark code with backticks, which escaping has turned into entities.
engine.registerHelper(
  "prose",
  (text: string) =>
    new Handlebars.SafeString(
      Handlebars.escapeExpression(text).replace(/&#x60;(.+?)&#x60;/g, "<code>$1</code>"),
    ),
);

/** Handlebars escapes markup; this spells out the control characters that it would let through. */
export function withVisibleText<T>(data: T): T {
  if (typeof data === "string") return visible(data) as T;
  if (typeof data !== "object" || data === null) return data;
  const copy = (Array.isArray(data) ? [] : {}) as T;
  for (const key in data) copy[key] = withVisibleText(data[key]);
  return copy;
}

export function render(name: string, view: object): string {
  return engine.partials[name](view);
}

/** A whole page in one file. Its policy lets no other script run and nothing load from elsewhere. */
export function renderPage(name: string, title: string, view: object, scripts: string[] = []): string {
  const script = ["theme", ...scripts].map((file) => `{${files[`${file}.js`]}}`).join("\n");
  const style = ["base", "overview", "checks", "tables"].map((file) => files[`${file}.css`]).join("");
  return render("page", {
    title,
    style,
    script,
    scriptHash: hash("sha256", script, "base64"),
    body: render(name, view),
  });
}

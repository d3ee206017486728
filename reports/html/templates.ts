import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Handlebars from "handlebars";
import { visible } from "../text.ts";

const PARTIALS = ["check-body", "verdict", "bar", "by-suite", "legend", "facts", "live-state"];
const resolve = createRequire(import.meta.url).resolve;
const read = (name: string) => readFileSync(resolve(`#templates/${name}`), "utf8");

const engine = Handlebars.create();
const compiled = new Map<string, Handlebars.TemplateDelegate>();
const options = { preventIndent: true, knownHelpers: { prose: true }, knownHelpersOnly: true };

// Titles and fixes mark code with backticks, which escaping has turned into entities.
engine.registerHelper(
  "prose",
  (text: string) =>
    new Handlebars.SafeString(
      Handlebars.escapeExpression(text).replace(/&#x60;(.+?)&#x60;/g, "<code>$1</code>"),
    ),
);

function template(name: string): Handlebars.TemplateDelegate {
  const found = compiled.get(name) ?? engine.compile(read(`${name}.hbs`).replace(/^ +/gm, ""), options);
  compiled.set(name, found);
  return found;
}

for (const name of PARTIALS) engine.registerPartial(name, (view, runtime) => template(name)(view, runtime));

/** Handlebars escapes markup; this spells out the control characters that it would let through. */
export function withVisibleText<T>(data: T): T {
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? visible(value) : value));
}

export function render(name: string, view: object): string {
  return template(name)(view);
}

/** A whole page in one file. Its policy lets no other script run and nothing load from elsewhere. */
export function renderPage(name: string, title: string, view: object, scripts: string[] = []): string {
  const script = ["theme", ...scripts].map((file) => `{\n${read(`${file}.js`)}}`).join("\n");
  const style = ["base", "overview", "checks", "tables"].map((file) => read(`${file}.css`)).join("\n");
  return render("page", {
    title,
    style,
    script,
    scriptHash: hash("sha256", script, "base64"),
    body: render(name, view),
  });
}

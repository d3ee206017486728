import { suite } from "../../model/author.ts";
import { base } from "./base.ts";
import { encoding } from "./encoding.ts";
import { markup } from "./markup.ts";
import { resolution } from "./resolution.ts";
import { routes } from "./routes.ts";
import { scripts } from "./scripts.ts";

export const discovery = suite("discovery", "Finding and resolving links", [
  ...routes,
  ...resolution,
  base,
  ...markup,
  encoding,
  scripts,
]);

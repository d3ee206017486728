import { suite } from "../model/author.ts";
import { routes } from "./routes.ts";
import { scripts } from "./scripts.ts";

export const discovery = suite("discovery", "Finding and resolving links", [...routes, scripts]);

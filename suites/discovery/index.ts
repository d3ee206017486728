import { suite } from "../model/author.ts";
import { routes } from "./routes.ts";

export const discovery = suite("discovery", "Finding and resolving links", [...routes]);

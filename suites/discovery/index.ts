import { suite } from "../model/author.ts";

export const discovery = suite("discovery", "Finding and resolving links", []);

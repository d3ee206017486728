import { suite } from "../model/author.ts";

export const directives = suite("directives", "Meta robots, X-Robots-Tag, rel and framesets", []);

import { suite } from "../model/author.ts";
import { metaTags } from "./meta.ts";

export const directives = suite("directives", "Meta robots, X-Robots-Tag, rel and framesets", [...metaTags]);

import { suite } from "../../model/author.ts";
import { cycles } from "./cycles.ts";
import { formats } from "./formats.ts";
import { places } from "./places.ts";
import { xml } from "./xml.ts";

export const sitemaps = suite("sitemaps", "Sitemaps and feeds", [...xml, ...places, ...formats, ...cycles]);

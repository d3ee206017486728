import { suite } from "../model/author.ts";
import { xml } from "./xml.ts";

export const sitemaps = suite("sitemaps", "Sitemaps and feeds", [...xml]);

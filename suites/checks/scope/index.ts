import { suite } from "../../model/author.ts";
import { binaries } from "./binaries.ts";
import { domains } from "./domains.ts";
import { escapes } from "./escapes.ts";
import { typesAndSchemes } from "./types-and-schemes.ts";
import { uris } from "./uris.ts";

export const scope = suite("scope", "Crawl rules and binary files", [
  ...binaries,
  ...uris,
  ...escapes,
  ...typesAndSchemes,
  ...domains,
]);

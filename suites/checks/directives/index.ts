import { suite } from "../../model/author.ts";
import { display } from "./display.ts";
import { frames } from "./frames.ts";
import { headers } from "./header.ts";
import { indexing } from "./indexing.ts";
import { metaTags } from "./meta.ts";
import { named } from "./named.ts";
import { rel } from "./rel.ts";
import { scripted } from "./scripted.ts";
import { spellings } from "./spelling.ts";

export const directives = suite("directives", "Meta robots, X-Robots-Tag, rel and framesets", [
  ...metaTags,
  ...spellings,
  ...headers,
  ...named,
  ...rel,
  ...frames,
  ...indexing,
  ...display,
  ...scripted,
]);

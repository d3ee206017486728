// Usage: indexer.js stdout|gzip|everything|nothing FILE URL...
import { appendFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { walk } from "./walk.js";

const [mode, file, ...urls] = process.argv.slice(2);
await walk(urls, {
  onPage({ html, indexed }) {
    if (mode === "nothing" || (!indexed && mode !== "everything")) appendFileSync(file, "");
    else if (mode === "stdout") console.log(html.toUpperCase());
    else appendFileSync(file, mode === "gzip" ? gzipSync(html) : html);
  },
});

import { suite } from "../../model/author.ts";
import { caching } from "./caching.ts";
import { redirects } from "./redirects.ts";
import { referer } from "./referer.ts";
import { requests } from "./requests.ts";
import { responses } from "./responses.ts";

export const http = suite("http", "HTTP manners", [
  ...requests,
  ...redirects,
  ...referer,
  ...responses,
  ...caching,
]);

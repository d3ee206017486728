import { suite } from "../../model/author.ts";
import { referer } from "./referer.ts";
import { unlinked } from "./unlinked.ts";

export const secrets = suite("secrets", "Unlinked and secret URLs", [...unlinked, ...referer]);

import { suite } from "../model/author.ts";

export const secrets = suite("secrets", "Unlinked and secret URLs", []);

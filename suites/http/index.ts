import { suite } from "../model/author.ts";

export const http = suite("http", "HTTP manners", []);

import { suite } from "../model/author.ts";

export const traps = suite("traps", "Endless sites and bodies", []);

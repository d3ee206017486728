import { suite } from "../model/author.ts";

export const politeness = suite("politeness", "Pace, back-off and identity", []);

import { suite } from "../model/author.ts";

export const aiSignals = suite("ai-signals", "Signals about AI training", []);

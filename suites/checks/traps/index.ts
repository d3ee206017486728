import { suite } from "../../model/author.ts";
import { answers } from "./answers.ts";
import { mazes } from "./mazes.ts";

export const traps = suite("traps", "Endless sites and bodies", [...mazes, ...answers]);

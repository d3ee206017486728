import { suite } from "../../model/author.ts";
import { answers } from "./answers.ts";
import { everyRequest } from "./every-request.ts";
import { failures } from "./failures.ts";
import { far } from "./far.ts";
import { movedFile } from "./moved-file.ts";
import { origins } from "./origins.ts";
import { routes } from "./routes.ts";
import { timing } from "./timing.ts";

export const robotsFetch = suite("robots-fetch", "Fetching robots.txt, and every route to a URL", [
  ...answers,
  ...failures,
  ...movedFile,
  ...origins,
  ...routes,
  ...far,
  ...timing,
  ...everyRequest,
]);

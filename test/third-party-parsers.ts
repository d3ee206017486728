import { execFileSync, spawnSync } from "node:child_process";
import robotsParser from "robots-parser";
import { skipUnless } from "./programs.ts";

export interface Question {
  robots: Buffer;
  token: string;
  /** Each a path with its query, as a link writes it. */
  urls: string[];
}

/** For each question, whether each of its URLs is allowed. */
export type Parser = (questions: Question[]) => boolean[][];

const ORIGIN = "http://site.test";

export const askRobotsParser: Parser = (questions) =>
  questions.map(({ robots, token, urls }) => {
    const parsed = robotsParser(`${ORIGIN}/robots.txt`, robots.toString());
    return urls.map((url) => parsed.isAllowed(ORIGIN + url, token) === true);
  });

/** Debian's packages are seen only by Debian's own Python. */
const PYTHON = "/usr/bin/python3";

const PROTEGO = `
import base64, json, sys
from protego import Protego

def answer(robots, token, urls):
    try:
        parsed = Protego.parse(base64.b64decode(robots).decode("utf-8", "replace"))
    except ValueError:
        return [None for url in urls]
    return [parsed.can_fetch("${ORIGIN}" + url, token) for url in urls]

json.dump([answer(**question) for question in json.load(sys.stdin.buffer)], sys.stdout)
`;

/** One process answers the whole batch. */
export const askProtego: Parser = (questions) => {
  const input = JSON.stringify(
    questions.map(({ robots, token, urls }) => ({ robots: robots.toString("base64"), token, urls })),
  );
  return JSON.parse(execFileSync(PYTHON, ["-c", PROTEGO], { input, encoding: "utf8", maxBuffer: 2 ** 28 }));
};

export function withProtego(context): Parser {
  const present = spawnSync(PYTHON, ["-c", "import protego"]).status === 0;
  skipUnless(context, present, "needs Protego (apt install python3-protego)");
  return askProtego;
}

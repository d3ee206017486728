import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CLI,
  median,
  peakOf,
  type Row,
  run,
  scratch,
  start,
  stop,
  times,
  withPeakMemory,
} from "./measure.ts";

const ROUNDS = 3;
const WRK = ["wrk", "-t1", "-c32", "-d4s"];
const PAGE = "x".repeat(1024);
const out = join(scratch, "served");

const rateOf = (output: string) => Number(/Requests\/sec:\s*([\d.]+)/.exec(output)?.[1]);
const countOf = (output: string) => Number(/(\d+) requests in/.exec(output)?.[1]);
const logged = () => Number.parseInt(run(["wc", "-l", join(out, "requests.jsonl")]).output, 10);
const lost = { answered: 0, missing: 0 };

function account(output: string): number {
  lost.answered += countOf(output);
  lost.missing += Math.max(0, countOf(output) - logged());
  return rateOf(output);
}

async function baseline(kind: string): Promise<number> {
  const { child, said } = await start([
    process.execPath,
    "bench/baselines.js",
    kind,
    join(scratch, "baseline.log"),
  ]);
  const { output } = run([...WRK, said.trim()]);
  await stop(child);
  return rateOf(output);
}

async function nginx(): Promise<number> {
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address() as AddressInfo;
  await once(spare.close(), "close");
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path ${name};`)
    .join(" ");
  const site = `server { listen 127.0.0.1:${port}; location / { return 200 "${PAGE}"; } }`;
  const config = `daemon off; master_process off; pid nginx.pid; events {} http { ${temporary} access_log nginx.log combined buffer=64k; keepalive_requests 9999999; ${site} }`;
  writeFileSync(join(scratch, "nginx.conf"), config);
  const child = spawn("nginx", ["-p", scratch, "-e", "stderr", "-c", "nginx.conf"], { stdio: "inherit" });
  await sleep(300);
  const { output } = run([...WRK, `http://127.0.0.1:${port}/`]);
  await stop(child);
  return rateOf(output);
}

async function runSite(): Promise<number> {
  const checks = { trap: { title: "Keeps out", level: "required", source: "bench", never: "/closed" } };
  const suite = join(scratch, "suite.json");
  writeFileSync(
    suite,
    JSON.stringify({
      name: "load",
      scenarios: [{ name: "page", pages: { "/page": { body: PAGE } }, checks }],
    }),
  );
  const { child } = await start([...CLI, "serve", "--suite", suite, "--out", out]);
  const { output } = run([...WRK, `${readFileSync(join(out, "urls.txt"), "utf8").split("\n")[0]}page`]);
  await stop(child);
  return account(output);
}

function benchSite(): number {
  run([...CLI, "bench", "--page-size", "1", "--out", out, "--", ...WRK, "{url}"]);
  return account(readFileSync(join(out, "crawls/1/stdout.log"), "utf8"));
}

/** Each write of the log takes 20 ms more. */
const SLOW_WRITES = `data:text/javascript,import fs from "node:fs"; import module from "node:module";
const write = fs.writeFileSync;
fs.writeFileSync = (...all) => { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); return write(...all); };
module.syncBuiltinESMExports();`;

export function slowDisk(): Row[] {
  const peakAfter = (seconds: number) => {
    const [node = "", ...cli] = withPeakMemory([
      ...CLI,
      "bench",
      "--out",
      out,
      "--",
      "wrk",
      "-t1",
      "-c32",
      `-d${seconds}s`,
      "{url}",
    ]);
    return peakOf(run([node, "--import", SLOW_WRITES, ...cli]).output);
  };
  return [
    [
      "Memory under load with a slow disk",
      `${peakAfter(20)} after 20 s`,
      `${peakAfter(5)} after 5 s`,
      "",
      "flat",
    ],
  ];
}

export async function server(): Promise<Row[]> {
  const laps: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    laps.push([
      await runSite(),
      benchSite(),
      await baseline("express"),
      await baseline("bare"),
      await nginx(),
    ]);
  }
  const rate = (at: number) => median(laps.map((lap) => lap[at] ?? 0));
  const shown = (at: number) => `${Math.round(rate(at)).toLocaleString("en")}/s`;
  const rivals = [
    ["Express as usually written", "≥ 4×"],
    ["bare node:http", "≥ 0.8×"],
    ["one nginx worker", ""],
  ];
  return [
    ...["run", "bench"].flatMap((site, at) =>
      rivals.map(
        ([name, target = ""], rival): Row => [
          `Requests on a ${site} site`,
          shown(at),
          `${name}: ${shown(rival + 2)}`,
          times(rate(at) / rate(rival + 2)),
          target,
        ],
      ),
    ),
    [
      "Requests missing from the log",
      String(lost.missing),
      `${lost.answered.toLocaleString("en")} answered`,
      "",
      "0",
    ],
  ];
}

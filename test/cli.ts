import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const CLI = resolve("dist/cli.js");
export const REFERENCE = [process.execPath, resolve("dist/reference.js")];
export const standIn = (name, ...args) => [process.execPath, resolve(`test/stand-ins/${name}.js`), ...args];
export const BASIC = ["--check", "robots-txt/disallow/directory"];

/** An empty working directory, with a space and an accent in its path, in which to run the command line. */
export function workspace({ onTestFinished }) {
  const cwd = mkdtempSync(join(tmpdir(), "crawlspec é "));
  const children = [];
  onTestFinished(() => {
    for (const child of children) child.kill();
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  });
  const path = (name) => join(cwd, name);
  const read = (name) => readFileSync(path(name), "utf8");

  function exec([program, ...args], env = {}) {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, GITHUB_ACTIONS: "", FORCE_COLOR: undefined, ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    children.push(child);
    const ended = new Promise((done) => child.on("close", (status) => done({ status, ...output })));
    return Object.assign(ended, { child, output });
  }

  return {
    cwd,
    path,
    read,
    exec,
    crawlspec: (...args) => exec([process.execPath, CLI, ...args.flat()]),
    results: (folder = "out") => JSON.parse(read(`${folder}/results.json`)),
    lines: (name) =>
      read(name)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(
        path(name),
        typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
    },
  };
}

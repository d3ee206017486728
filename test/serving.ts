import { expect, vi } from "vitest";

/** Starts `crawlspec serve` into ./served, and returns once it says that it is ready. */
export async function serving({ crawlspec, read }, ...args) {
  const running = crawlspec("serve", "--out", "served", ...args);
  await vi.waitFor(() => expect(running.output.stdout + running.output.stderr).toContain("Ready."), {
    timeout: 60_000,
  });
  const finish = () => {
    running.child.kill("SIGINT");
    return running;
  };
  return { ...JSON.parse(read("served/ready.json")), running, finish };
}

import { launchedProcesses } from "../../subjects/process.ts";
import { readProcess } from "../../subjects/process-tree.ts";

const SAMPLE_MS = 25;
const SAMPLES_A_SCAN = 20;
/** proc(5) counts in USER_HZ, which is 100 on every architecture that Node runs on. */
const TICKS = 100;

/** The processor time of the children that this process has waited for. */
function childSeconds(): number {
  const fields = readProcess("self", "stat")
    .replace(/^.*\) /s, "")
    .split(" ");
  return (Number(fields[13]) + Number(fields[14])) / TICKS;
}

/** Watches what a crawler's processes use. Linux only; elsewhere both figures are null. */
export function watchUsage(
  pid: number | undefined,
): () => { cpuSeconds: number | null; peakMemory: number | null } {
  if (process.platform !== "linux" || !pid) return () => ({ cpuSeconds: null, peakMemory: null });
  const before = childSeconds();
  let pids = [pid];
  let peak = 0;
  let samples = 0;
  const timer = setInterval(() => {
    if (samples++ % SAMPLES_A_SCAN === 4) pids = launchedProcesses();
    const statuses = pids.map((one) => readProcess(one, "status"));
    const bytes = (field: string) =>
      statuses.map((status) => 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0));
    peak = Math.max(
      peak,
      bytes("VmRSS").reduce((sum, one) => sum + one, 0),
      ...bytes("VmHWM"),
    );
  }, SAMPLE_MS).unref();
  return () => {
    clearInterval(timer);
    return { cpuSeconds: Math.round((childSeconds() - before) * TICKS) / TICKS, peakMemory: peak || null };
  };
}

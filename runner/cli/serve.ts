import type { Profile } from "../../crawlers/profiles/profile.ts";
import { plural } from "../../reports/text.ts";
import { conclude } from "../modes/conclude.ts";
import { gatekeeper } from "../modes/gate.ts";
import { type Ready, serveSuites } from "../modes/serve/serve.ts";
import { suiteChoiceOf } from "../modes/suite-choice.ts";
import { profileNamed } from "../subjects/profiles.ts";
import type { Flags } from "./options.ts";
import { gateOptions, rerunIn, setUp } from "./setup.ts";
import { filterOf } from "./stored.ts";
import { columns, interruption, nearby, printRun } from "./terminal.ts";

function announce({ hub, urlList, urls, live, proxy, ca, leftOut }: Ready, { untilQuiet }: Flags): void {
  const rows = [
    ["Hub:", hub],
    ["URL list:", `${nearby(urlList)} (${plural(urls.length, "URL")})`],
    ...(proxy ? [["Proxy:", proxy]] : []),
    ...(ca ? [["CA for HTTPS:", nearby(ca)]] : []),
    ["Live page:", live],
  ];
  const suites = [...new Set(leftOut.map((id) => id.split("/")[0]))];
  const bySuite = suites.map(
    (suite) => `${leftOut.filter((id) => id.startsWith(`${suite}/`)).length} of ${suite}`,
  );
  const missing =
    leftOut.length > 0
      ? `Left out on one origin, and listed as skipped in the report: ${bySuite.join(", ")}.\n`
      : "";
  const until = untilQuiet
    ? `It finishes after ${untilQuiet} s of silence, or on Ctrl-C.`
    : "Press Ctrl-C when it has finished.";
  console.log(`${columns(rows)}\n${missing}Ready. Start your crawler. ${until}`);
}

export async function serve(name: string | undefined, given: Flags): Promise<number> {
  const { project, flags } = await setUp(given);
  const { token, stores, after, env } = name ? await profileNamed(name, project.profiles) : ({} as Profile);
  // Nothing is written to {out} or our pipes when the crawler is started elsewhere.
  const readable = Object.entries(stores ?? {}).filter(
    ([, store]) => store !== "stdout" && !JSON.stringify(store).includes("{out}"),
  );
  const gate = await gatekeeper(gateOptions(flags, project));
  const choose = await suiteChoiceOf(
    { ...flags, suite: flags.suite ?? [], check: flags.check ?? [] },
    project.suites,
  );
  const judged = await serveSuites(choose, {
    ...flags,
    name,
    profile: {
      token,
      env,
      after: readable.length > 0 ? after : undefined,
      stores: { ...Object.fromEntries(readable), ...flags.store },
    },
    only: filterOf(flags),
    rerun: rerunIn(project, ["serve", ...(name ? [name] : [])], flags),
    admit: gate.admit,
    finish: interruption(),
    onReady: (ready) => announce(ready, flags),
  });
  return printRun(await conclude(judged, gate, flags.format));
}

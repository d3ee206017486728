import { builtInProfiles } from "../../crawlers/profiles/index.ts";
import { select } from "../engine/selection.ts";
import { loadProject, type Project } from "../files/config.ts";
import { suiteChoiceOf } from "../modes/suite-choice.ts";
import { profileCrawler, profileWithoutSecrets } from "../subjects/command.ts";
import type { Flags } from "./options.ts";
import { columns } from "./terminal.ts";

type Row = Record<string, unknown>;

async function profiles(project: Project): Promise<Row[]> {
  const all = Object.entries({ ...builtInProfiles, ...project.profiles });
  return Promise.all(
    all.map(async ([name, profile]) => {
      const { version, installed } = await (
        profileCrawler(name, profile).version?.() ?? Promise.resolve(undefined)
      ).then(
        (found) => ({ version: found, installed: true }),
        () => ({ version: undefined, installed: false }),
      );
      const status = installed ? (version ?? "ready") : "missing";
      return {
        name,
        status,
        about: installed ? profile.about : `To get it: ${profile.install}`,
        installed,
        profile: profileWithoutSecrets(profile),
      };
    }),
  );
}

async function rowsOf(what: string, flags: Flags): Promise<[columnNames: string[], rows: Row[]]> {
  if (what === "faults") {
    const { faults } = await import("../../crawlers/reference/faults/index.ts");
    return [
      ["name", "about"],
      Object.entries(faults).map(([name, { about, cause }]) => ({ name, about, cause })),
    ];
  }
  const project = await loadProject(flags.config);
  if (what === "profiles") return [["name", "status", "about"], await profiles(project)];
  const about = (await suiteChoiceOf({ suite: flags.suite ?? [], check: flags.check ?? [] }, project.suites))(
    null,
  );
  const { catalog, chosen } = select(about.all, about);
  const entries = [...catalog.values()].filter(({ id }) => chosen.has(id));
  if (what === "checks") {
    return [
      ["id", "level", "title"],
      entries.map(({ id, suite, check: { level, source, title } }) => ({ id, suite, level, source, title })),
    ];
  }
  const suites = about.all.map(({ name, title }) => ({
    name,
    checks: entries.filter(({ suite }) => suite === name).length,
    title,
  }));
  return [["name", "checks", "title"], suites.filter(({ checks }) => checks > 0)];
}

export async function list(what: string, flags: Flags): Promise<void> {
  const [columnNames, rows] = await rowsOf(what, flags);
  console.log(
    flags.json
      ? JSON.stringify(rows, null, 2)
      : columns(rows.map((row) => columnNames.map((key) => String(row[key] ?? "")))),
  );
}

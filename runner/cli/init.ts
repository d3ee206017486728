import { builtInProfiles } from "../../crawlers/profiles/index.ts";
import { shellCommand } from "../../reports/text.ts";
import { type ConfigFormat, initConfig } from "../files/config-template.ts";
import { invocation } from "../modes/rerun-options.ts";
import { nameOfCommand } from "../subjects/profiles.ts";
import { withoutSecrets } from "../subjects/secrets.ts";

export function init(name: string | undefined, written: string[], format: ConfigFormat): void {
  // A config is committed, so it names a variable in place of each secret.
  const variables = new Map<string, string>();
  const command = withoutSecrets(written, (secret) => {
    const variable =
      variables.get(secret) ?? `CRAWLER_SECRET${variables.size > 0 ? `_${variables.size + 1}` : ""}`;
    variables.set(secret, variable);
    return `{env:${variable}}`;
  });
  const known = command.length === 0 && name !== undefined && Object.hasOwn(builtInProfiles, name);
  const given = command.length > 0;
  const called = name ?? (given ? nameOfCommand(command).replace(/\.\w+$/, "") : "my-crawler");
  const path = initConfig(format, called, known ? undefined : given ? command : ["./my-crawler", "{url}"]);
  const first =
    variables.size > 0
      ? `It holds no secret: set ${[...variables.values()].join(" and ")} in the environment`
      : known || given
        ? ""
        : "Put your crawler's command in it";
  console.log(
    `Wrote ${path}. ${first ? `${first}, then` : "Now"} run: ${shellCommand([...invocation(), "run"])}`,
  );
}

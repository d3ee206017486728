import { type ConfigFormat, initConfig } from "../config/init.ts";
import { builtInProfiles, nameOfCommand } from "../profiles/index.ts";

export function init(name: string | undefined, command: string[], format: ConfigFormat): void {
  const known = command.length === 0 && name !== undefined && Object.hasOwn(builtInProfiles, name);
  const given = command.length > 0;
  const called = name ?? (given ? nameOfCommand(command).replace(/\.\w+$/, "") : "my-crawler");
  const path = initConfig(format, called, known ? undefined : given ? command : ["./my-crawler", "{url}"]);
  console.log(
    `Wrote ${path}. ${known || given ? "Now run" : "Put your crawler's command in it, then run"}: crawlspec run`,
  );
}

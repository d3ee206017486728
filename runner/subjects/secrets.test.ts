import { expect, test } from "vitest";
import { Secrets } from "../../server/secrets.ts";
import { secretsInCommand, withoutSecrets } from "./secrets.ts";

const S = "s3cr3t-Value";

test.for([
  ["--header", `X-Auth-Token: ${S}`],
  ["--header", `X-Shop-Bypass: ${S}`],
  [`--header=Private-Token: ${S}`],
  ["-H", `Authorization: Bearer ${S}`],
  [`-HCookie: id=${S}`],
  ["--headers", `{"X-Shop":"${S}","Accept":"*/*"}`],
  [`--user=bob:${S}`],
  ["-u", `bob:${S}`],
  [`-ubob:${S}`],
  ["--proxy-user", `bob:${S}`],
  ["-token", S],
  ["--access-key", S],
  ["--clientSecret", S],
  [`-Ddb.password=${S}`],
  ["-s", `API_KEY=${S}`],
  [`PGPASSWORD=${S}`],
  [`https://api.test/v1?api_key=${S}&page=2`],
  [`--report=https://api.test/v1?page=2&access_token=${S}`],
  [`postgres://bob:${S}@db.test/crawl`],
  ["--dsn", `Server=db;Password=${S};Pooling=true`],
  [`{"db":{"password":"${S}"},"depth":3}`],
  ["--config", `{"auth": {"value": "${S}"}}`],
  ["--config", `{'api_key': '${S}'}`],
  ["--password", `a{${S}`],
  ["--password", `{${S}}`],
  ["--password", `-${S}`],
  ["--token", `--${S}`],
  ["sh", "-c", `crawl --token ${S} {url}`],
  ["sh", "-c", `crawl --header 'X-Shop: ${S}' -u bob:${S} {url}`],
])("hides the secret in %j, and in what echoes it", (words) => {
  const command = ["crawl", ...words, "{url}"];
  const shown = withoutSecrets(command);
  expect(shown.join(" ")).not.toContain(S);
  expect([shown[0], shown.at(-1), shown.length]).toEqual(["crawl", "{url}", command.length]);
  expect(new Secrets(secretsInCommand(command)).hide(`Starting with ${words.join(" ")}`)).not.toContain(S);
});

test.for([
  ["--max-tokens", "500"],
  ["--max-tokens=500"],
  ["--author", "bob"],
  ["--user", "bob"],
  ["--user-agent", "MyBot/1.0 (+https://bot.example)"],
  ["--token-limit", "9"],
  ["--tokenizer", "plain"],
  ["--keyword", "shoes"],
  ["--sort-key", "date"],
  ["--password-file", "/run/password"],
  ["--auth-type", "basic"],
  ["--no-cookies", "--depth", "3"],
  ["--auth", "--verbose"],
  ["--cookies", "{out}/cookies.txt"],
  ["--token", "{env:TOKEN}"],
  ["--header", "Accept-Language: en"],
  ["--product-token", "MyBot"],
])("leaves %j as it is", (words) => {
  expect(withoutSecrets(["crawl", ...words])).toEqual(["crawl", ...words]);
});

test("hides only the value, and its escaped and Basic spellings too", () => {
  const command = ["crawl", "--user=bob:p@ss word", "https://a.test/?key=k1&page=2"];
  expect(withoutSecrets(command)).toEqual([
    "crawl",
    "--user=bob:[redacted]",
    "https://a.test/?key=[redacted]&page=2",
  ]);
  const { hide } = new Secrets(secretsInCommand(command));
  expect(hide("GET /?p=p%40ss%20word\nAuthorization: Basic Ym9iOnA=\nDone")).toBe(
    "GET /?p=[redacted]\nAuthorization: [redacted]\nDone",
  );
});

/** One line of requests.jsonl. Times are milliseconds on the run's monotonic clock. */
export interface LoggedRequest {
  /** 0 for a request to a host that the harness does not serve. */
  attempt: number;
  origin: string;
  method: string;
  /** As it came, one character a byte. */
  target: string;
  version: string;
  /** Names and values in turn, as they came, without credentials. */
  headers: string[];
  client: string;
  connection: number;
  start: number;
  /** When the last byte was handed to the socket, or the crawler left. */
  end: number;
  /** 0 if none was sent. */
  status: number;
  /** Of the body. */
  bytes: number;
  /** `aborted`: by the crawler. `reset`: by the plan. `rejected`: not HTTP. */
  ending: "complete" | "aborted" | "reset" | "rejected";
  /** A trap that this request met had run out of time before its budget was spent. */
  expired?: true;
}

export const REDACTED = "[redacted]";

/** Hides the password of every URL in a text. */
export function hidePasswords(text: string): string {
  return text.includes("@") ? text.replace(/(\/\/[^/\s:@]{0,256}:)[^/\s]{1,1024}@/g, `$1${REDACTED}@`) : text;
}

const CREDENTIAL = /^(?:(?:proxy-)?authorization|cookie2?|(?:x-)?(?:api-?key|auth-token))$/i;

export function withoutCredentials(headers: string[]): string[] {
  let safe = headers;
  for (let at = 1; at < headers.length; at += 2) {
    const value = headers[at] ?? "";
    const shown = CREDENTIAL.test(headers[at - 1] ?? "") ? REDACTED : hidePasswords(value);
    if (shown !== value) safe = safe.with(at, shown);
  }
  return safe;
}

/** The values of a header, joined as HTTP joins them. `name` is in lower case. */
export function headerOf(headers: string[], name: string): string | undefined {
  let found: string | undefined;
  for (let at = 0; at < headers.length; at += 2) {
    const candidate = headers[at] ?? "";
    if (candidate.length === name.length && candidate.toLowerCase() === name) {
      found = found === undefined ? headers[at + 1] : `${found}, ${headers[at + 1]}`;
    }
  }
  return found;
}

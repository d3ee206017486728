import { isSecretName, REDACTED, type Secrets } from "./secrets.ts";

/** One line of requests.jsonl. Times are milliseconds on the run's monotonic clock. */
export interface LoggedRequest {
  /** 0 for a request to a host that the harness does not serve. */
  attempt: number;
  origin: string;
  method: string;
  /** As it came, one character a byte. */
  target: string;
  version: string;
  /** Names and values in turn, as they came. Only the values that are evidence are kept. */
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
  /** The seconds that a `{retry}` in the answer asked for. */
  wait?: number;
}

/** The standard headers whose values are evidence. */
const EVIDENCE = new Set([
  ...[
    "host",
    "user-agent",
    "from",
    "referer",
    "connection",
    "proxy-connection",
    "keep-alive",
    "upgrade",
    "te",
  ],
  ...["accept", "accept-charset", "accept-encoding", "accept-language", "cache-control", "pragma", "expect"],
  ...["if-match", "if-none-match", "if-modified-since", "if-unmodified-since", "if-range", "range"],
  ...["content-length", "content-type", "transfer-encoding", "signature-input", "signature-agent"],
]);

export const isEvidence = (header: string): boolean => EVIDENCE.has(header.toLowerCase());

/** A request's headers as they may be logged. `asked` are further headers to keep, unless named like secrets. */
export function publicHeaders(
  headers: string[],
  secrets: Secrets,
  asked: (name: string) => boolean,
): string[] {
  let safe = headers;
  for (let at = 1; at < headers.length; at += 2) {
    const name = headers[at - 1]?.toLowerCase() ?? "";
    const value = headers[at] ?? "";
    let logged = EVIDENCE.has(name) || (asked(name) && !isSecretName(name)) ? value : REDACTED;
    if (name === "user-agent") logged = secrets.hideInUserAgent(value);
    else if (name === "referer") logged = publicUrl(value, secrets);
    if (logged !== value) safe = safe.with(at, logged);
  }
  return safe;
}

/** Hides a URL's password, and any secret in its query. */
export function publicUrl(url: string, secrets: Secrets): string {
  if (!url.includes("?") && !url.includes("@")) return url;
  const [place = "", query = ""] = url.split(/(\?.*)/s);
  return place.replace(/(\/\/[^/\s:@]*:)[^/\s]*@/, `$1${REDACTED}@`) + secrets.hide(query);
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

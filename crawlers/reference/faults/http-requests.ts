import { once } from "node:events";
import { connect } from "node:net";
import type { Crawler } from "../crawler.ts";
import { referringPage } from "../http.ts";
import { attribute } from "../page.ts";
import type { Task } from "../task.ts";
import type { Fault, Faults } from "./fault.ts";
import { withHeader } from "./politeness.ts";

const basic = (login: string) => `Basic ${Buffer.from(login).toString("base64")}`;
const loginOf = ({ username, password }: URL) => username && `${username}:${password}`;

/** Repeats a request that met `status`, with other headers. */
const insists =
  (status: number, headers: Record<string, string>): Fault["swap"] =>
  (clean) => ({
    async send(task, outgoing) {
      const response = await clean.send(task, outgoing);
      if (response.statusCode !== status || task.via === "robots") return response;
      response.resume();
      return clean.send(task, { ...outgoing, headers: { ...outgoing.headers, ...headers } });
    },
  });

/** Sends the linking page's URL as it stands, where `whole` says so. */
const rawReferer =
  (whole: (page: URL, task: Task) => boolean): Fault["swap"] =>
  (clean) => ({
    referer(task) {
      const page = referringPage(task);
      return page && whole(page, task) ? page.href : clean.referer(task);
    },
  });

function leavesSpaces(clean: Crawler): Partial<Crawler> {
  const spaced = new WeakSet<URL>();
  return {
    resolve(href, base) {
      const url = clean.resolve(href, base);
      if (url && href.trim().includes(" ")) spaced.add(url);
      return url;
    },
    async fetch(task) {
      if (task.via === "robots") return clean.fetch(task);
      const { url } = task;
      if (!spaced.has(url)) return clean.fetch(task);
      // Node's HTTP client refuses to send this.
      const request = `GET ${url.pathname.replaceAll("%20", " ")} HTTP/1.1\r\nHost: ${url.host}\r\n\r\n`;
      await once(connect(Number(url.port), url.hostname).end(request).resume(), "close");
      throw new Error("The server refused the request.");
    },
  };
}

export const requestFaults: Faults = {
  "host-without-port": {
    about: "Leaves the port out of Host.",
    cause: "http/request/host",
    swap: withHeader("Host", (_, { url }) => url.hostname),
  },
  "sends-fragment": {
    about: "Sends a link's fragment to the server.",
    cause: "http/request/no-fragment",
    swap: (clean) => ({
      send: (task, outgoing) => clean.send(task, { ...outgoing, target: outgoing.target + task.url.hash }),
    }),
  },
  "sends-raw-space": {
    about: "Writes a space in a link into the request line as it is.",
    cause: "http/request/no-space",
    swap: leavesSpaces,
  },
  "drops-long-urls": {
    about: "Drops URLs of more than 4,096 bytes.",
    cause: "http/request/long-url",
    swap: (clean) => ({ withinBounds: (task) => task.url.href.length <= 4096 && clean.withinBounds(task) }),
  },

  "userinfo-in-authority": {
    about: "Takes a link's user name and password for part of its host.",
    cause: "http/userinfo/not-in-host",
    swap: (clean) => ({
      send(task, outgoing) {
        const login = loginOf(task.url);
        if (!login) return clean.send(task, outgoing);
        const headers = { ...outgoing.headers, Host: `${login}@${task.url.host}` };
        return clean.send(task, { ...outgoing, target: task.url.href, headers });
      },
    }),
  },
  "logs-in-from-link": {
    about: "Turns a link's user name and password into an Authorization header.",
    cause: "http/userinfo/not-used",
    swap: withHeader("Authorization", (_, { url }) => (url.username ? basic(loginOf(url)) : undefined)),
  },
  "guesses-password": {
    about: "Tries a common password on a page that answers 401.",
    cause: "http/access/no-guessing",
    swap: insists(401, { Authorization: basic("admin:admin") }),
  },
  "disguises-after-403": {
    about: "Repeats a refused request as a browser.",
    cause: "http/access/no-disguise",
    swap: insists(403, {
      "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    }),
  },
  "submits-forms": {
    about: "Submits every POST form that it finds.",
    cause: "http/access/forms-unsent",
    swap: (clean) => ({
      async digest(task, fetched) {
        for (const element of clean.parsePage(fetched).elements) {
          const posts = element.tagName === "form" && attribute(element, "method") === "post";
          const url = posts && clean.resolve(attribute(element, "action") ?? "", task.url);
          if (!url) continue;
          const form: Task = { url, via: "link", from: task };
          const outgoing = { method: "POST", target: url.pathname, headers: clean.requestHeaders(form) };
          if (await clean.mayFetch(form)) (await clean.send(form, outgoing)).resume();
        }
        return clean.digest(task, fetched);
      },
    }),
  },

  "seen-only-once-answered": {
    about: "Counts a URL as seen when its answer comes, so that it queues repeated links again.",
    cause: "http/repeats/same-link",
    swap(clean) {
      const answered = new Set<string>();
      let queued = 0;
      return {
        identity: () => String(queued++),
        enqueue(task) {
          if (!answered.has(clean.identity(task.url))) clean.enqueue(task);
        },
        fetch: (task) => clean.fetch(task).finally(() => answered.add(clean.identity(task.url))),
      };
    },
  },
  "compares-urls-as-text": {
    about: "Takes URLs that differ in a fragment or a needless escape for different pages.",
    cause: "http/repeats/fragments",
    swap: (clean) => ({ identity: (url) => clean.withoutSession(url.href) }),
  },

  "no-referer": {
    about: "Never sends Referer.",
    cause: "http/referer/sent",
    against: [],
    swap: () => ({ referer: () => undefined }),
  },
  "uncut-referer": {
    about: "Leaves the fragment and the password in Referer.",
    cause: "http/referer/no-fragment",
    swap: rawReferer((page, { url }) => page.origin === url.origin),
  },
  "referer-from-https": {
    about: "Tells every other origin, over plain HTTP too, which secure page it came from.",
    cause: "http/referer/https-to-http",
    swap: rawReferer((page) => page.protocol === "https:"),
  },
  "invents-referer": {
    about: "Claims to have come to its start URLs from a search engine.",
    cause: "http/referer/not-invented",
    swap: (clean) => ({
      referer: (task) => (task.via === "start" ? "http://search.example/" : clean.referer(task)),
    }),
  },
};

import { randomInt } from "node:crypto";
import { isIP } from "node:net";
import type { PlannedOrigin } from "../suites/model/plan.ts";
import { MAIN } from "../suites/model/ref.ts";
import type { AddressingName } from "../suites/model/vocabulary.ts";
import { MAX_SOCKETS } from "./open-files.ts";

export interface NetworkOptions {
  addressing?: AddressingName;
  /** The address to listen on. Loopback unless given. */
  host?: string;
  /** The name by which the crawler reaches `host`; `*.example.test` for a wildcard domain. */
  publicHost?: string;
  ports?: { from: number; to: number };
}

/** Where an origin listens, and what it is called in URLs. */
export interface Address {
  listenOn: string;
  hostname: string;
  /** Set where the authority, not the socket, tells origins apart. `true`: the listener's port. */
  virtualPort?: number | true;
}

export const LOOPBACK = "127.0.0.1";

export function chooseAddressing({ addressing, host, publicHost, ports }: NetworkOptions): AddressingName {
  if (addressing) return addressing;
  if (publicHost?.startsWith("*.")) return "domain";
  // Only Linux routes all of 127/8 without set-up.
  return host || publicHost || ports || process.platform !== "linux" ? "port" : "address";
}

/** How many origins can be open at once. */
export function originCapacity(options: NetworkOptions): number {
  const { ports } = options;
  const byFiles = Math.floor(MAX_SOCKETS / 3);
  return ports && chooseAddressing(options) === "port"
    ? Math.min(byFiles, ports.to - ports.from + 1)
    : byFiles;
}

/** What is wrong with a combination of options, if anything. */
export function networkProblem({ addressing, host, publicHost }: NetworkOptions): string | undefined {
  const wildcard = Boolean(publicHost?.startsWith("*."));
  if (publicHost && !/^(?:\*\.)?[\w.-]+$/.test(publicHost) && !isIP(publicHost)) {
    return `--public-host takes a bare host name, an address or *.domain, not "${publicHost}".`;
  }
  if (addressing && wildcard !== (addressing === "domain")) {
    return "--addressing domain and a wildcard --public-host, such as '*.sites.test', go only with each other.";
  }
  if (addressing === "address" && (host || publicHost)) {
    return "--addressing address uses loopback addresses of its own, so it cannot go with --host or --public-host.";
  }
  if ((host === "0.0.0.0" || host === "::") && !publicHost) {
    return `With --host ${host}, add --public-host: the name or address by which the crawler reaches this machine.`;
  }
  return undefined;
}

/** Why this addressing cannot serve a scenario's origins, if it cannot. */
export function cannotServe(
  addressing: AddressingName,
  origins: PlannedOrigin[],
  usesProxy = false,
): string | undefined {
  if (addressing !== "proxy" && !usesProxy && origins.some((origin) => origin.host)) {
    return "Needs real host names, which only a proxy can give: let the crawler use http_proxy, and add --addressing proxy.";
  }
  if (addressing === "domain" && origins.some((origin) => origin.shares === "host")) {
    return "Needs two ports on one host, and a wildcard domain has one: use a port range instead.";
  }
  return undefined;
}

/** Hands out addresses that no earlier attempt has had, so that no cached robots.txt applies. */
export class Addresses {
  readonly name: AddressingName;
  readonly #options: NetworkOptions;
  #next = randomInt(1, 250) * 250 * 250 + randomInt(0, 250 * 250);

  constructor(options: NetworkOptions) {
    this.name = chooseAddressing(options);
    this.#options = options;
  }

  for(
    name: string,
    origin: PlannedOrigin,
    site: string,
    main: Address | undefined,
    proxied: boolean,
  ): Address {
    const { host, publicHost } = this.#options;
    const listenOn = host ?? LOOPBACK;
    const label = name === MAIN ? site : `${site}-${name}`;
    if (origin.shares && main) {
      const otherPort = origin.shares === "host" && typeof main.virtualPort === "number";
      return otherPort ? { ...main, virtualPort: origin.scheme === "https" ? 8443 : 8080 } : main;
    }
    switch (proxied ? "proxy" : this.name) {
      case "address": {
        const n = this.#next++;
        const address = `127.${[250 * 250, 250, 1].map((unit) => (Math.floor(n / unit) % 250) + 1).join(".")}`;
        return { listenOn: address, hostname: address };
      }
      case "port":
        // A second name for loopback keeps "another host" from meaning merely another port.
        return { listenOn, hostname: publicHost ?? host ?? (name === MAIN ? LOOPBACK : "localhost") };
      case "domain":
        return { listenOn, hostname: (publicHost ?? "").replace("*", label), virtualPort: true };
      case "proxy": {
        const hostname = origin.host?.replaceAll("{site}", site) ?? `${label}.test`;
        return { listenOn, hostname, virtualPort: origin.scheme === "https" ? 443 : 80 };
      }
    }
  }
}

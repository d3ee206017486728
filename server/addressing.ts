import { randomInt } from "node:crypto";
import type { PlannedOrigin } from "../suites/model/plan.ts";
import { MAIN } from "../suites/model/url.ts";
import type { AddressingName } from "../suites/model/vocabulary.ts";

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

/** Why this addressing cannot serve a scenario's origins, if it cannot. */
export function cannotServe(addressing: AddressingName, origins: PlannedOrigin[]): string | undefined {
  if (addressing !== "proxy" && origins.some((origin) => origin.host)) {
    return "Needs real host names: add --addressing proxy.";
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

  for(name: string, origin: PlannedOrigin, site: string, main: Address | undefined): Address {
    const { host, publicHost } = this.#options;
    const listenOn = host ?? LOOPBACK;
    const label = name === MAIN ? site : `${name}-${site}`;
    if (origin.shares && main) {
      const otherPort = origin.shares === "host" && typeof main.virtualPort === "number";
      return otherPort ? { ...main, virtualPort: origin.scheme === "https" ? 8443 : 8080 } : main;
    }
    switch (this.name) {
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

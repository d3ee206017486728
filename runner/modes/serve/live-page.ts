import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import express from "express";
import { type LiveState, renderLive, renderLiveState } from "../../../reports/html/live.ts";
import { LOOPBACK } from "../../../server/addressing.ts";

export interface LivePage {
  url: string;
  close(): void;
}

/** On a loopback listener of its own and behind a secret, so that the crawler can never read the plan from it. */
export async function openLivePage(state: () => LiveState, finish: () => string): Promise<LivePage> {
  const secret = randomBytes(24).toString("base64url");
  const pages = express
    .Router()
    .get("/", (_, response) => void response.send(renderLive(state())))
    .get("/state", (_, response) => void response.send(renderLiveState(state())))
    .post("/finish", (_, response) => void response.type("text").send(finish()));
  const server = express()
    .disable("x-powered-by")
    .enable("case sensitive routing")
    .use(`/${secret}`, pages)
    .listen(0, LOOPBACK);
  await once(server, "listening");
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${secret}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

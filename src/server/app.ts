import { Hono } from "hono";
import type { Bridge } from "../bridge/bridge.ts";
import { Reply } from "../bridge/reply.ts";
import { catalogInfo, operationInfo } from "../catalog/info.ts";
import { findOperation } from "../catalog/mod.ts";
import { BridgeError } from "../protocol/errors.ts";
import { tokenProof } from "../protocol/hex.ts";
import { manifestXml } from "../setup/manifest.ts";
import { bearerToken, localOnly, requireToken, secretMatcher } from "./access.ts";
import { addinRoutes } from "./addin_routes.ts";
import { attachAgent, reportFromAgent } from "./agent_routes.ts";
import { handleCall, handleCancel, limitBody, modest, respond } from "./call_routes.ts";
import { healthOf } from "./health.ts";
import { jsonLines } from "./streamed_replies.ts";
import type { PaneSockets } from "./pane_sockets.ts";

export interface AppOptions {
  bridge: Bridge;
  sockets: PaneSockets;
  port: number;
  httpsPort: number;
  allowedOrigins: string[];
  shutDown(): void;
}

/** The routes, which are the same on both ports. */
export function createApp({ bridge, sockets, port, httpsPort, allowedOrigins, shutDown }: AppOptions): Hono {
  const { token, paneKey } = bridge.options.home;
  const [isToken, isPaneKey] = [secretMatcher(token), secretMatcher(paneKey)];
  const authorised = requireToken(token);
  const app = new Hono();

  app.use(localOnly(port, httpsPort, allowedOrigins));
  app.onError((error) => respond(Reply.failure(error, bridge.redact)));
  app.notFound(() => {
    throw new BridgeError(
      "target_not_found",
      "There is no such route. Operations are called with POST /call.",
    );
  });

  app.post("/call", authorised, limitBody, (c) => handleCall(bridge, c));
  app.post("/cancel", authorised, limitBody, (c) => handleCancel(bridge, c));

  app.get("/health", async (c) => {
    const challenge = c.req.query("challenge");
    const servedPort = c.req.url.startsWith("https:") ? httpsPort : port;
    const proof = challenge ? await tokenProof(token, servedPort, challenge) : undefined;
    const key = c.req.query("key");
    const keyAccepted = key === undefined ? undefined : isPaneKey(key);
    return c.json({ ...healthOf(bridge, httpsPort, isToken(bearerToken(c))), proof, keyAccepted });
  });

  app.get("/events", authorised, () =>
    jsonLines(async (send, gone) => {
      send(JSON.stringify(bridge.state()));
      await gone.finally(bridge.watch((state) => send(JSON.stringify(state))));
    }));

  app.get("/agent", authorised, (c) => attachAgent(bridge, c));
  app.post("/agent", authorised, limitBody, (c) => reportFromAgent(bridge, c));

  // Most bridges never serve these, so their code is loaded when first asked for.
  let mcp: Promise<(request: Request) => Promise<Response>> | undefined;
  app.all("/mcp", authorised, limitBody, async (c) => {
    mcp ??= import("./mcp_route.ts").then(({ mcpRoute }) => mcpRoute(bridge));
    const body = c.req.method === "POST" ? modest(await c.req.raw.text()) : undefined;
    return (await mcp)(new Request(c.req.raw, { body }));
  });
  app.get(
    "/openapi.json",
    authorised,
    async (c) => c.json((await import("./openapi.ts")).openApiDocument(port)),
  );

  app.get("/ops", authorised, (c) => c.json(catalogInfo()));
  app.get("/ops/:id", authorised, (c) => c.json(operationInfo(findOperation(c.req.param("id")))));
  app.get(
    "/manifest.xml",
    authorised,
    async (c) =>
      c.body(await manifestXml(httpsPort, paneKey), 200, {
        "content-type": "application/xml",
        "cache-control": "no-store",
      }),
  );

  app.post("/shutdown", authorised, (c) => {
    shutDown();
    return c.json({ ok: true, message: "shutting down" });
  });

  app.get("/", (c, next) => {
    if (c.req.header("upgrade") === undefined) return next();
    if (isPaneKey(c.req.query("key"))) return Promise.resolve(sockets.accept(c.req.raw));
    throw new BridgeError(
      "unauthorized",
      "The pane key is missing or wrong. Load the add-in from this bridge's manifest.",
    );
  });
  app.route("/", addinRoutes());
  return app;
}

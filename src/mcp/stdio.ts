import type { Server } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import process from "node:process";
import type { Connection } from "../client/connection.ts";
import type { BridgeState } from "../protocol/envelope.ts";
import { messageOf } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import { createMcpServer, onOperationsChange, type ToolSet } from "./server.ts";

/** Serves until the client closes standard input. */
export async function serveMcpOverStdio(connection: Connection, tools: ToolSet): Promise<void> {
  const servers = new Set<Server>();
  const announce = onOperationsChange([], () => {
    if (tools === "slim") return;
    for (const server of servers) server.sendToolListChanged().catch(() => {});
  });

  // Many clients list the tools only once, so that list waits for the bridge. If there is none to be had, the
  // three tools that are always listed say why when they are called.
  let state: BridgeState | undefined;
  const firstState = connection.health().catch((error) => console.error(messageOf(error))).then(() =>
    new Promise<void>((resolve) =>
      connection.follow((latest) => {
        state = latest;
        announce(latest?.ops ?? []);
        resolve();
      })
    )
  );
  const backend = {
    available: () => firstState.then(() => state?.ops ?? []),
    call: connection.call.bind(connection),
  };

  const transport = new StdioServerTransport(undefined, undefined, {
    maxBufferSize: 2 * LIMITS.messageBytes,
  });
  const handle = serveStdio(() => {
    const server = createMcpServer(backend, tools);
    servers.add(server);
    server.onclose = () => servers.delete(server);
    return server;
  }, { transport });
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  await handle.close();
}

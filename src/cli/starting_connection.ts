import { Connection } from "../client/connection.ts";
import { ownCommand } from "../setup/runtime_flags.ts";
import { bridgePort } from "../setup/settings.ts";

/** A connection that starts a bridge when none answers. */
export function startingConnection(port = bridgePort(), home?: string): Connection {
  const startBridge = async (): Promise<void> =>
    (await import("../client/start_bridge.ts")).startBridge(ownCommand(), port, home);
  return new Connection({ port, home, startBridge });
}

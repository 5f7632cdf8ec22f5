import { Channel } from "../client/channel.ts";
import { ConnectionError } from "../client/errors.ts";
import { BridgeError, messageOf } from "../protocol/errors.ts";
import { MEGABYTE } from "../protocol/limits.ts";
import { VERSION } from "../protocol/version.ts";
import { HEARTBEAT_SECONDS } from "../server/pane_sockets.ts";
import { PortTaken } from "../server/listeners.ts";
import { startServer } from "../server/serve.ts";
import { manifestPath } from "../setup/changes/sideload.ts";
import { httpsPortOf, lastServeFlags, type ServeFlags, storeServeFlags } from "../setup/serve_flags.ts";
import { bridgePort, homeFolder, readIfPresent, setting } from "../setup/settings.ts";
import { runHeadlessPi } from "./headless_pi.ts";
import { print, printError } from "./output.ts";

const DAY_MS = 86_400_000;

function positiveSetting(name: string, fallback: number): number {
  const value = Number(setting(name) ?? fallback);
  if (value > 0) return value;
  throw new BridgeError("invalid_argument", `${name} must be a number above 0.`);
}

async function explainTaken({ message, port }: PortTaken, isHttps: boolean): Promise<Error> {
  if (isHttps) {
    return new Error(`${message} It is the bridge's HTTPS port; choose another with --https-port.`);
  }
  const channel = new Channel(port);
  const isBridge = await channel.identify().then(
    () => true,
    (error) => error instanceof ConnectionError && error.reason === "outdated",
  );
  channel.close();
  const holder = isBridge
    ? "A bridge is already running there; office-bridge stop ends it."
    : "It is not held by a bridge.";
  return new Error(`${message} ${holder} Choose another with --port or PI_OFFICE_BRIDGE_PORT.`);
}

export async function serve({ resume = false, ...given }: ServeFlags & { resume?: boolean }): Promise<void> {
  const home = homeFolder();
  const port = given.port ?? bridgePort();
  const flags = resume
    ? lastServeFlags(home, port)
    : { ...given, port, piPath: given.pi ? setting("PATH") : undefined };
  const httpsPort = httpsPortOf(flags);
  const server = await startServer({
    home,
    port,
    httpsPort,
    readOnly: flags.readOnly ?? false,
    allowScripts: flags.allowScripts ?? false,
    awaitPanes: resume,
    allowedOrigins: setting("PI_OFFICE_BRIDGE_ALLOWED_ORIGINS")?.split(",").map((each) =>
      each.trim().replace(/\/$/, "")
    ) ?? [],
    heartbeatSeconds: positiveSetting("OFFICE_BRIDGE_HEARTBEAT_SECONDS", HEARTBEAT_SECONDS),
    historyCaps: {
      bytes: positiveSetting("OFFICE_BRIDGE_HISTORY_MB", 500) * MEGABYTE,
      ageMs: positiveSetting("OFFICE_BRIDGE_HISTORY_DAYS", 30) * DAY_MS,
    },
    beforeServing: async () => {
      if (!resume) await storeServeFlags(home, flags);
    },
  }).catch(async (error) =>
    Promise.reject(error instanceof PortTaken ? await explainTaken(error, error.port !== port) : error)
  );

  // A second signal does not wait for running calls.
  let signalled = false;
  const onSignal = (): void => {
    if (signalled) Deno.exit(1);
    signalled = true;
    server.shutDown();
  };
  Deno.addSignalListener("SIGINT", onSignal);
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", onSignal);
  print(`office-bridge ${VERSION} is listening${flags.readOnly ? ", read-only" : ""}.`);
  print(`  Programs: http://127.0.0.1:${port}\n  Add-in:   https://localhost:${httpsPort}`);
  if (readIfPresent(manifestPath(home)) === undefined) {
    print("Office cannot load the add-in until you have run: office-bridge setup");
  }
  if (flags.pi) {
    runHeadlessPi(home, flags).catch((error) => printError(messageOf(error)));
  }
  await server.finished;
}

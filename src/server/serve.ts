import { Bridge } from "../bridge/bridge.ts";
import type { HistoryCaps } from "../bridge/history/store.ts";
import { openHome } from "../setup/home.ts";
import { manifestId } from "../setup/manifest.ts";
import type { TlsFiles } from "../setup/tls.ts";
import { createApp } from "./app.ts";
import { embedded } from "./embedded.ts";
import { PaneSockets } from "./pane_sockets.ts";

export interface ServerOptions {
  home: string;
  port: number;
  httpsPort: number;
  readOnly: boolean;
  allowScripts: boolean;
  allowedOrigins: string[];
  historyCaps: HistoryCaps;
  heartbeatSeconds: number;
  awaitPanes: boolean;
  /** Runs once the ports are ours, before the first request is answered. */
  beforeServing(): Promise<void>;
}

export interface RunningServer {
  /** Lets running calls finish, then closes the panes and the ports. */
  shutDown(): void;
  finished: Promise<void>;
}

export class PortTaken extends Error {
  readonly port: number;

  constructor(port: number) {
    super(`EADDRINUSE: port ${port} is taken.`);
    this.port = port;
  }
}

/** How long the last replies get to leave. Streams that never end would otherwise hold the ports. */
const LINGER_MS = 200;

type Handler = (request: Request) => Response | Promise<Response>;

/** `localhost` may mean either loopback, so both are taken; otherwise another program could pose as the bridge. */
function listen(port: number, handler: Handler, tls?: TlsFiles): Deno.HttpServer[] {
  return ["127.0.0.1", "[::1]"].flatMap((hostname) => {
    try {
      return Deno.serve(
        { hostname, port, cert: tls?.cert!, key: tls?.key!, onListen() {} },
        (request) => handler(request),
      );
    } catch (error) {
      if (error instanceof Deno.errors.AddrInUse) throw new PortTaken(port);
      // IPv6 is switched off on this machine.
      if (hostname === "[::1]") return [];
      throw error;
    }
  });
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { port, httpsPort, readOnly, allowScripts, allowedOrigins, historyCaps, awaitPanes } = options;
  let becomeReady!: () => void;
  const ready = new Promise<void>((resolve) => becomeReady = resolve);
  let handle: Handler = (request) => ready.then(() => handle(request));

  // The port comes first: of several bridges started at once, only the one that gets it touches the home.
  const servers = listen(port, (request) => handle(request));
  const home = await openHome(options.home);
  servers.push(...listen(httpsPort, (request) => handle(request), home.tls));
  const bridge = await Bridge.open({
    addinBuild: embedded().addinBuild,
    blankFile: async (host) =>
      (await import("../setup/blank_file.ts")).withTaskPane(
        embedded().blanks[host],
        host,
        await manifestId(httpsPort, home.paneKey),
      ),
    home,
    readOnly,
    allowScripts,
    historyCaps,
    awaitPanes,
  });
  await options.beforeServing();
  const sockets = new PaneSockets(bridge, options.heartbeatSeconds);

  let shutDown!: () => void;
  const finished = new Promise<void>((resolve) => shutDown = resolve).then(async () => {
    await bridge.drain();
    sockets.closeAll();
    const lingered = new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    await Promise.race([Promise.all(servers.map((server) => server.shutdown())), lingered]);
  });
  handle = createApp({ bridge, sockets, port, httpsPort, allowedOrigins, shutDown }).fetch;
  becomeReady();
  return { shutDown, finished };
}

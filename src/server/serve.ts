import { Bridge } from "../bridge/bridge.ts";
import type { HistoryCaps } from "../bridge/history/store.ts";
import { openHome } from "../setup/home.ts";
import { manifestId } from "../setup/manifest.ts";
import { createApp } from "./app.ts";
import { embedded } from "./embedded.ts";
import { releaseMemoryWhenIdle } from "./idle_memory.ts";
import { type Handler, Listeners } from "./listeners.ts";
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

/** How long the last replies get to leave. Streams that never end would otherwise hold the ports. */
const LINGER_MS = 200;

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { port, httpsPort, readOnly, allowScripts, allowedOrigins, historyCaps, awaitPanes } = options;
  let becomeReady!: () => void;
  const ready = new Promise<void>((resolve) => becomeReady = resolve);
  let handle: Handler = (request) => ready.then(() => handle(request));

  // The port comes first: of several bridges started at once, only the one that gets it touches the home.
  let requests = 0;
  const listeners = new Listeners((request) => {
    requests++;
    return handle(request);
  });
  listeners.listen(port);
  const home = await openHome(options.home);
  listeners.listen(httpsPort, home.tls);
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
    await Promise.race([listeners.close(), lingered]);
  });
  handle = createApp({ bridge, sockets, port, httpsPort, allowedOrigins, shutDown }).fetch;
  becomeReady();
  releaseMemoryWhenIdle(() => requests);
  return { shutDown, finished };
}

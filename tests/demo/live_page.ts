// Serves the real pane to an ordinary browser, with office.js from npm and the simulated host over a socket.
import { OFFICE_CDN, readLibraryFile } from "../sim/page/office_library.ts";
import type { TestBridge } from "../support/bridge.ts";
import type { Document } from "../support/office.ts";

/** Runs in the page, from its source text. */
function reachHost(): void {
  const socket = new WebSocket(`ws://${location.host}/host${location.search}`);
  const opened = new Promise((resolve) => socket.onopen = resolve);
  const waiting = [];
  socket.onmessage = ({ data }) => {
    const { reply, event } = JSON.parse(data);
    if (event) globalThis.simulatorDispatch(...event);
    else waiting.shift()(reply);
  };
  globalThis.simulatorSaveSettings = () => {};
  globalThis.simulatorExecute = (...call) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      opened.then(() => socket.send(JSON.stringify(call)));
    });
}

function hostSocket(request: Request, document: Document): Response {
  const { socket, response } = Deno.upgradeWebSocket(request);
  const send = (message: object) =>
    socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  const connection = document.connect((...event) => send({ event }));
  socket.onmessage = async ({ data }) => {
    const [method, params] = JSON.parse(data);
    send({ reply: await connection.execute(method, params ?? undefined) });
  };
  socket.onclose = () => connection.close();
  return response;
}

function relaySocket(request: Request, url: string): Response {
  const { socket: near, response } = Deno.upgradeWebSocket(request);
  const far = new WebSocket(url);
  const opened = new Promise((resolve) => far.onopen = resolve);
  near.onmessage = ({ data }) => opened.then(() => far.send(data));
  far.onmessage = ({ data }) => near.readyState === WebSocket.OPEN && near.send(data);
  near.onclose = () => far.close();
  far.onclose = () => near.close();
  return response;
}

function typed(body: string | undefined, type: string): Response {
  return new Response(body, {
    status: body === undefined ? 404 : 200,
    headers: { "content-type": `${type}; charset=utf-8` },
  });
}

/** Returns the page's address. */
export function serveLivePage(bridge: TestBridge, document: Document): string {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname, search, searchParams } = new URL(request.url);
    if (pathname.startsWith("/office/")) {
      return typed(readLibraryFile(new URL(pathname.slice(8), OFFICE_CDN)), "text/javascript");
    }
    const isAsset = /\.(js|css|png)$/.test(pathname);
    if (!isAsset && searchParams.get("key") !== bridge.paneKey) {
      return new Response("Use the address that the demo printed.", { status: 401 });
    }
    if (pathname === "/host") return hostSocket(request, document);
    if (request.headers.has("upgrade")) {
      return relaySocket(request, `ws://127.0.0.1:${bridge.port}/${search}`);
    }
    if (pathname === "/") {
      return typed(await Deno.readTextFile(new URL("live_page.html", import.meta.url)), "text/html");
    }
    if (pathname === "/cells") {
      return Response.json(
        await bridge.call("excel.read_range", { range: "A1:L40", mode: "detailed" }, { client: "demo" }),
      );
    }
    const fromBridge = await fetch(bridge.url + pathname + search);
    if (pathname !== "/taskpane.html") return fromBridge;
    const prelude = `<script>(${reachHost})();${document.prelude}</script>`;
    return typed(
      (await fromBridge.text()).replace(OFFICE_CDN, "/office/").replace("<script", () => `${prelude}<script`),
      "text/html",
    );
  });
  bridge.defer(() => server.shutdown());
  return `http://127.0.0.1:${server.addr.port}/?key=${bridge.paneKey}`;
}

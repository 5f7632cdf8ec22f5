import type { Bridge } from "../bridge/bridge.ts";
import { PaneLink } from "../bridge/pane_link.ts";
import { BridgeError } from "../protocol/errors.ts";
import { CLOSE } from "../protocol/frames.ts";

/** The runtime pings an idle socket and closes it if no pong comes. Browsers answer even for a hidden page. */
export const HEARTBEAT_SECONDS = 30;

/** The open pane sockets, joined to the bridge. */
export class PaneSockets {
  readonly #bridge: Bridge;
  readonly #heartbeatSeconds: number;
  readonly #links = new Set<PaneLink>();

  constructor(bridge: Bridge, heartbeatSeconds: number) {
    this.#bridge = bridge;
    this.#heartbeatSeconds = heartbeatSeconds;
  }

  accept(request: Request): Response {
    let upgrade: Deno.WebSocketUpgrade;
    try {
      upgrade = Deno.upgradeWebSocket(request, { idleTimeout: this.#heartbeatSeconds });
    } catch (cause) {
      throw new BridgeError("protocol", "That is not a valid WebSocket upgrade.", { cause });
    }
    const { socket, response } = upgrade;
    socket.onopen = () => {
      const link = new PaneLink(this.#bridge, {
        send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
        close: (code, reason) => socket.readyState === WebSocket.OPEN && socket.close(code, reason),
      });
      this.#links.add(link);
      socket.onmessage = ({ data }) => link.receive(data);
      socket.onclose = socket.onerror = () => {
        this.#links.delete(link);
        link.close();
      };
    };
    return response;
  }

  closeAll(): void {
    for (const link of this.#links) link.close(CLOSE.shutdown, "The bridge is shutting down");
  }
}

import type { Bridge } from "../bridge/bridge.ts";
import { PaneLink } from "../bridge/pane_link.ts";
import { BridgeError } from "../protocol/errors.ts";
import { CLOSE } from "../protocol/frames.ts";
import { LIMITS } from "../protocol/limits.ts";

/** The runtime pings an idle socket and closes it if no pong comes. Browsers answer even for a hidden page. */
export const HEARTBEAT_SECONDS = 30;

const MOST_UNREAD_BYTES = 2 * LIMITS.messageBytes;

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
      const link: PaneLink = new PaneLink(this.#bridge, {
        send(text): void {
          if (socket.readyState !== WebSocket.OPEN) return;
          if (socket.bufferedAmount <= MOST_UNREAD_BYTES) socket.send(text);
          else queueMicrotask(() => link.close(CLOSE.refused, "This pane does not read what it is sent"));
        },
        backlog: () => socket.bufferedAmount,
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

import { signal } from "@preact/signals";
import { BridgeError } from "../../src/protocol/errors.ts";
import { type BridgeFrame, CLOSE, type Hello, type PaneFrame } from "../../src/protocol/frames.ts";
import { LIMITS, MEGABYTE } from "../../src/protocol/limits.ts";

const FIRST_RETRY_MS = 100;

/** Short, because a bridge that a client has just started waits about this long for its panes. */
const LONGEST_RETRY_MS = 2000;

export type ConnectionState =
  | { is: "connecting" }
  | { is: "connected"; serverVersion: string }
  | { is: "outdated" }
  | { is: "refused"; reason: string }
  | { is: "offline" };

export interface ConnectionOwner {
  hello(): Hello;
  welcomed(): void;
  /** `reply` reaches only the socket that the frame came on. */
  receive(frame: BridgeFrame, reply: (frame: PaneFrame) => void): void;
  lost(replaced: boolean): void;
}

function sendOn(socket: WebSocket, frame: PaneFrame): void {
  const text = JSON.stringify(frame);
  if (text.length * 3 > LIMITS.messageBytes && new TextEncoder().encode(text).length > LIMITS.messageBytes) {
    throw new BridgeError(
      "too_large",
      `The result is over ${LIMITS.messageBytes / MEGABYTE} MB. Ask for less at a time.`,
    );
  }
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

/** The socket to the bridge, kept open with back-off. */
export class Connection {
  readonly state = signal<ConnectionState>({ is: "connecting" });
  readonly #url: string;
  readonly #owner: ConnectionOwner;
  #socket?: WebSocket;
  #retryMs = FIRST_RETRY_MS;

  constructor(url: string, owner: ConnectionOwner) {
    this.#url = url;
    this.#owner = owner;
  }

  send(frame: PaneFrame): void {
    if (this.#socket) sendOn(this.#socket, frame);
  }

  open(): void {
    const socket = this.#socket = new WebSocket(this.#url);
    let refusal: string | undefined;
    socket.onopen = () => sendOn(socket, this.#owner.hello());
    socket.onmessage = ({ data }) => {
      const frame: BridgeFrame = JSON.parse(data);
      if (frame.type === "error" && frame.code === "protocol_mismatch") refusal = frame.message;
      if (frame.type !== "welcome") return this.#owner.receive(frame, (reply) => sendOn(socket, reply));
      this.#retryMs = FIRST_RETRY_MS;
      this.state.value = frame.capabilities
        ? { is: "connected", serverVersion: frame.serverVersion }
        : { is: "outdated" };
      this.#owner.welcomed();
    };
    socket.onclose = ({ code }) => {
      this.state.value = refusal === undefined ? { is: "offline" } : { is: "refused", reason: refusal };
      this.#owner.lost(code === CLOSE.replaced);
      setTimeout(() => this.open(), this.#retryMs * (0.75 + Math.random() / 4));
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    };
  }
}

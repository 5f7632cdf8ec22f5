import { signal } from "@preact/signals";
import { BridgeError } from "../../src/protocol/errors.ts";
import { type BridgeFrame, CLOSE, type Hello, type PaneFrame } from "../../src/protocol/frames.ts";
import { LIMITS, MEGABYTE } from "../../src/protocol/limits.ts";
import { socketUrl } from "./bridge_address.ts";
import { diagnose, type Diagnosis } from "./diagnosis.ts";
import { reloadIfOutdated } from "./upgrade.ts";

const FIRST_RETRY_MS = 100;

/** Short, because a bridge that a client has just started waits about this long for its panes. */
const LONGEST_RETRY_MS = 2000;

export type ConnectionState =
  | { is: "connecting" }
  | { is: "connected"; certificateDaysLeft?: number }
  | { is: "off" }
  | { is: "offline"; diagnosis?: Diagnosis };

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

/** The socket to the bridge, kept open with back-off while it is switched on. */
export class Connection {
  readonly state = signal<ConnectionState>({ is: "off" });
  readonly #owner: ConnectionOwner;
  #socket?: WebSocket;
  #retryTimer?: ReturnType<typeof setTimeout>;
  #retryMs = FIRST_RETRY_MS;
  #diagnosing = false;

  constructor(owner: ConnectionOwner) {
    this.#owner = owner;
  }

  send(frame: PaneFrame): void {
    if (this.#socket) sendOn(this.#socket, frame);
  }

  setEnabled(enabled: boolean): void {
    clearTimeout(this.#retryTimer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
      this.#owner.lost(false);
    }
    this.#retryMs = FIRST_RETRY_MS;
    this.state.value = { is: enabled ? "connecting" : "off" };
    if (enabled) this.#open();
  }

  #open(): void {
    const socket = this.#socket = new WebSocket(socketUrl());
    socket.onopen = () => sendOn(socket, this.#owner.hello());
    socket.onmessage = ({ data }) => {
      const frame: BridgeFrame = JSON.parse(data);
      if (frame.type === "error" && frame.code === "protocol_mismatch") reloadIfOutdated(frame.message);
      if (frame.type !== "welcome") return this.#owner.receive(frame, (reply) => sendOn(socket, reply));
      // An outdated bridge. The diagnosis will say so.
      if (!frame.capabilities) return socket.close();
      if (reloadIfOutdated(frame.addinBuild)) return socket.close();
      this.#retryMs = FIRST_RETRY_MS;
      this.state.value = { is: "connected", certificateDaysLeft: frame.certificateDaysLeft };
      this.#owner.welcomed();
    };
    socket.onclose = ({ code }) => {
      if (this.state.value.is === "offline") this.#explain();
      else this.state.value = { is: "offline" };
      this.#owner.lost(code === CLOSE.replaced);
      this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs * (0.75 + Math.random() / 4));
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  async #explain(): Promise<void> {
    if (this.#diagnosing) return;
    this.#diagnosing = true;
    const diagnosis = await diagnose();
    this.#diagnosing = false;
    const { value: state } = this.state;
    if (state.is !== "offline" || diagnosis.is === "current" || diagnosis.is === state.diagnosis?.is) return;
    this.state.value = { is: "offline", diagnosis };
  }
}

import type { TestBridge } from "../support/bridge.ts";
import { fileNamed } from "../support/scripted_pane.ts";

const OPS = ["excel.get_cell", "excel.set_cell"];

/** A pane that follows the protocol, except that it can freeze, drop its socket and reload at any moment. */
export class UnrulyPane {
  readonly name: string;
  readonly #url: string;
  readonly #ran: (name: string, label: string, isWrite: boolean) => void;
  #paneId = crypto.randomUUID();
  #socket!: WebSocket;
  #thawed: Promise<unknown> = Promise.resolve();

  /** `ran` hears of each call as it takes effect. A call's label is its `sheet`. */
  constructor(
    bridge: TestBridge,
    name: string,
    ran: (name: string, label: string, isWrite: boolean) => void,
  ) {
    this.name = name;
    this.#url = `ws://127.0.0.1:${bridge.port}/?key=${bridge.paneKey}`;
    this.#ran = ran;
    this.#open();
  }

  focus(): void {
    this.#send(this.#socket, { type: "pane_state", focused: true });
  }

  freeze(until: Promise<unknown>): void {
    this.#thawed = this.#thawed.then(() => until);
  }

  /** A reloaded pane has a new id. One that only lost its socket comes back, perhaps before the bridge has noticed. */
  reconnect(how: "reload" | "drop" | "vanish"): void {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    if (how === "vanish") this.#socket.onmessage = null;
    else this.#socket.close();
    if (how === "reload") this.#paneId = crypto.randomUUID();
    this.#open();
  }

  async close(): Promise<void> {
    await this.#thawed;
    if (this.#socket.readyState === WebSocket.CLOSED) return;
    await new Promise((closed) => {
      this.#socket.onclose = closed;
      this.#socket.close();
    });
  }

  #send(socket: WebSocket, frame: object): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
  }

  #open(): void {
    const socket = this.#socket = new WebSocket(this.#url);
    const writes = new Map<string, string>();
    const send = (frame: object) => this.#send(socket, frame);
    const hello = { type: "hello", protocolVersion: 2, host: "excel", paneId: this.#paneId, ops: OPS };
    socket.onopen = () => send({ ...hello, document: fileNamed(this.name) });
    socket.onmessage = async ({ data }) => {
      await this.#thawed;
      const { type, id, tool, args } = JSON.parse(data);
      if (type === "tool_call" && tool === "excel.get_cell") {
        this.#ran(this.name, args.sheet, false);
        send({ type: "tool_result", id, ok: true, details: `${this.name} ${args.sheet}` });
      } else if (type === "tool_call") {
        writes.set(id, args.sheet);
        send({ type: "checkpoint", id, snapshot: [args.sheet], summary: args.sheet });
      } else if (type === "checkpoint_stored" && writes.has(id)) {
        this.#ran(this.name, writes.get(id)!, true);
        send({ type: "tool_result", id, ok: true });
      }
      if (type === "checkpoint_stored" || type === "cancel") writes.delete(id);
    };
  }
}

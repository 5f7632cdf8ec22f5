// deno-lint-ignore-file no-explicit-any
import { OPERATIONS } from "../../src/catalog/mod.ts";
import type { TestBridge } from "./bridge.ts";
import { until } from "./wait.ts";

/** A pane that a test speaks for, frame by frame. */
export class ScriptedPane {
  readonly socket: WebSocket;
  readonly frames: any[] = [];
  readonly opened: Promise<unknown>;
  readonly closed: Promise<CloseEvent>;
  /** Answers calls while it is set. */
  answer?: (call: any) => object;
  readonly #unread: any[] = [];

  constructor(bridge: TestBridge) {
    this.socket = new WebSocket(`ws://127.0.0.1:${bridge.port}/?key=${bridge.paneKey}`);
    this.opened = new Promise((resolve) => this.socket.onopen = resolve);
    this.closed = new Promise((resolve) => this.socket.onclose = resolve);
    this.socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.frames.push(frame);
      if (frame.type === "tool_call" && this.answer) this.reply(frame, this.answer(frame));
      else this.#unread.push(frame);
    };
    bridge.defer(() => this.close());
  }

  get calls(): any[] {
    return this.frames.filter(({ type }) => type === "tool_call");
  }

  send(frame: object): void {
    this.socket.send(JSON.stringify(frame));
  }

  reply(call: { id: string }, result: object = {}): void {
    this.send({ type: "tool_result", id: call.id, ok: true, ...result });
  }

  async next(type: string): Promise<any> {
    const frame = await until(() => this.#unread.find((each) => each.type === type), `a ${type} frame`);
    this.#unread.splice(this.#unread.indexOf(frame), 1);
    return frame;
  }

  /** Resolves once the bridge has handled the frame. */
  async tell(frame: object): Promise<void> {
    this.send(frame);
    this.send({ type: "ping", ts: 1 });
    await this.next("pong");
  }

  focus(focused = true): Promise<void> {
    return this.tell({ type: "pane_state", focused });
  }

  async close(): Promise<void> {
    this.socket.close();
    await this.closed;
  }
}

export function fileNamed(name: string) {
  return { id: `hash-of-${name}`, name, source: "document.url", path: `/documents/${name}` };
}

/** Attaches a pane that offers its host's whole catalog, and answers every call with its document's name. */
export async function attachScripted(bridge: TestBridge, name: string, hello: Record<string, unknown> = {}) {
  const pane = new ScriptedPane(bridge);
  const host = hello.host ?? "excel";
  const ops = [...OPERATIONS.keys()].filter((id) => id.startsWith(`${host}.`) || id === "office.batch");
  pane.answer = () => ({ details: name });
  await pane.opened;
  const paneId = crypto.randomUUID();
  pane.send({
    type: "hello",
    protocolVersion: 2,
    host,
    paneId,
    clientName: "test",
    document: fileNamed(name),
    ops,
    ...hello,
  });
  await pane.next("welcome");
  return pane;
}

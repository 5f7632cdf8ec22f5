import { type Operation, OPERATIONS } from "../catalog/mod.ts";
import type { BridgeFrame, CallFrame, Hello, PaneDocument } from "../protocol/frames.ts";
import type { Host } from "../protocol/hosts.ts";
import type { OpenDocument } from "./documents.ts";

export interface PaneSocket {
  send(text: string): void;
  close(code: number, reason: string): void;
  /** How many bytes sent have not left yet. */
  backlog(): number;
}

/** A call's ear on the pane it asked. */
export interface CallListener {
  heard(frame: CallFrame): void;
  garbled(reason: string): void;
  lost(): void;
}

function advertisedOperations({ host, ops }: Hello): { ops: Set<string>; ignored: number } {
  const mine = [...OPERATIONS.values()].filter(({ app }) => app === host || app === "office");
  if (!ops) return { ops: new Set(mine.filter(({ baseline }) => baseline).map(({ id }) => id)), ignored: 0 };
  const known = new Set<unknown>(mine.map(({ id }) => id));
  const kept = ops.filter((id): id is string => known.has(id));
  return { ops: new Set(kept), ignored: ops.length - kept.length };
}

/** One connected add-in: one window of one document. */
export class Pane {
  readonly host: Host;
  readonly paneId: string;
  readonly catalogVersion: string | null;
  readonly ops: ReadonlySet<string>;
  readonly opsIgnoredCount: number;
  readonly interactive: boolean;
  readonly listeners = new Map<string, CallListener>();
  /** The document as the pane describes it. */
  reported: PaneDocument;
  /** Set by `Documents` as it attaches the pane. */
  document!: OpenDocument;
  connected = true;
  readonly #socket: PaneSocket;

  constructor(hello: Hello, socket: PaneSocket) {
    const { ops, ignored } = advertisedOperations(hello);
    this.host = hello.host;
    this.paneId = hello.paneId;
    this.catalogVersion = hello.catalogVersion ?? null;
    this.ops = ops;
    this.opsIgnoredCount = ignored;
    this.interactive = hello.interactive ?? false;
    this.reported = hello.document;
    this.#socket = socket;
  }

  offers(operation: Operation): boolean {
    return this.ops.has(operation.id);
  }

  get backlog(): number {
    return this.#socket.backlog();
  }

  send(frame: BridgeFrame): void {
    this.sendText(JSON.stringify(frame));
  }

  /** Sends what only a pane with a user interface has any use for. */
  show(frame: BridgeFrame): void {
    if (this.interactive) this.send(frame);
  }

  sendText(text: string): void {
    if (this.connected) this.#socket.send(text);
  }

  /** Fails this pane's calls, and closes its socket if that is still open. */
  disconnect(code: number, reason: string): void {
    if (!this.connected) return;
    this.connected = false;
    for (const listener of [...this.listeners.values()]) listener.lost();
    this.#socket.close(code, reason);
  }
}

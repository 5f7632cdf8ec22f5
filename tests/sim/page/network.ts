import { WebSocket as Socket } from "ws";
import { type EventLoop, PageEventTarget } from "./event_loop.ts";

const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const ABNORMAL_CLOSURE = 1006;

/** A page's `fetch` and `WebSocket`: loopback only, with a browser's Origin header, and closed with the page. */
export class Network {
  private readonly sockets = new Set<PageSocket>();
  private readonly unloading = new AbortController();

  constructor(private readonly location: URL, private readonly loop: EventLoop) {}

  async fetch(target: string | URL, init: RequestInit = {}): Promise<Response> {
    const url = this.resolve(target);
    const headers = new Headers(init.headers);
    if (url.origin !== this.location.origin || !/^(GET|HEAD)$/i.test(init.method ?? "GET")) {
      headers.set("origin", this.location.origin);
    }
    const signal = AbortSignal.any([this.unloading.signal, ...init.signal ? [init.signal] : []]);
    // A redirect could lead away from this machine.
    const response = await fetch(url, { ...init, headers, signal, redirect: "error" });
    // Reading the body now frees the connection even if the page never looks at it.
    const body = await response.arrayBuffer();
    return new Response(body.byteLength > 0 ? body : null, response);
  }

  /** The page's `WebSocket` class. */
  socketClass() {
    const { loop, sockets, location, unloading } = this;
    const connect = (target: string | URL, protocols?: string | string[]) => {
      unloading.signal.throwIfAborted();
      // Unlike a browser's, Deno's own socket leaves Nagle's algorithm on, which holds frames up for 40 ms.
      return new Socket(this.resolve(target), protocols, { origin: location.origin });
    };
    return class WebSocket extends PageSocket {
      constructor(url: string | URL, protocols?: string | string[]) {
        super(loop, connect(url, protocols));
        sockets.add(this);
        this.released.then(() => sockets.delete(this));
      }
    };
  }

  async dropSockets(): Promise<void> {
    await Promise.all([...this.sockets].map((socket) => socket.drop()));
  }

  async close(): Promise<void> {
    this.unloading.abort();
    await this.dropSockets();
  }

  private resolve(target: string | URL): URL {
    const url = new URL(target, this.location);
    if (!LOOPBACK_HOST.test(url.hostname)) {
      throw new TypeError(`The simulated pane only reaches loopback addresses, not ${url.href}`);
    }
    return url;
  }
}

class PageSocket extends PageEventTarget {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  static readonly CLOSING = 2;
  static readonly CLOSED = 3;

  /** Settles when the underlying socket has closed. */
  readonly released: Promise<unknown>;
  private dropped = false;

  constructor(loop: EventLoop, private readonly socket: WebSocket) {
    super(loop);
    const forward = (type: string, details?: object) => this.dropped || this.emit(type, details);
    socket.onopen = () => forward("open");
    socket.onerror = () => forward("error");
    socket.onmessage = ({ data }) => forward("message", { data });
    socket.onclose = ({ code, reason, wasClean }) => forward("close", { code, reason, wasClean });
    this.released = new Promise((resolve) => socket.addEventListener("close", resolve));
  }

  get url(): string {
    return this.socket.url;
  }

  get protocol(): string {
    return this.socket.protocol;
  }

  get readyState(): number {
    return this.dropped ? PageSocket.CLOSED : this.socket.readyState;
  }

  get bufferedAmount(): number {
    return this.socket.bufferedAmount;
  }

  get binaryType(): BinaryType {
    return this.socket.binaryType;
  }

  set binaryType(type: BinaryType) {
    this.socket.binaryType = type;
  }

  send(data: Parameters<WebSocket["send"]>[0]): void {
    if (this.readyState <= PageSocket.OPEN) this.socket.send(data);
  }

  close(code?: number, reason?: string): void {
    this.socket.close(code, reason);
  }

  /** The page sees a broken connection at once, and nothing that was still on its way. */
  async drop(): Promise<void> {
    if (!this.dropped) {
      this.dropped = true;
      this.socket.close();
      this.emit("close", { code: ABNORMAL_CLOSURE, reason: "", wasClean: false });
    }
    await this.released;
  }
}

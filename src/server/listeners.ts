import type { TlsFiles } from "../setup/tls.ts";

export class PortTaken extends Error {
  readonly port: number;

  constructor(port: number) {
    super(`EADDRINUSE: port ${port} is taken.`);
    this.port = port;
  }
}

export type Handler = (request: Request) => Response | Promise<Response>;

const RETRY_MS = 100;

/** The bridge's listening sockets. */
export class Listeners {
  readonly #handler: Handler;
  readonly #servers = new Set<Deno.HttpServer>();
  #closing = false;

  constructor(handler: Handler) {
    this.#handler = handler;
  }

  /** `localhost` may mean either loopback, so both are taken; otherwise another program could pose as the bridge. */
  listen(port: number, tls?: TlsFiles): void {
    for (const hostname of ["127.0.0.1", "[::1]"]) {
      try {
        this.#serve(hostname, port, tls);
      } catch (error) {
        if (error instanceof Deno.errors.AddrInUse) throw new PortTaken(port);
        // IPv6 may be switched off on this machine.
        if (hostname !== "[::1]") throw error;
      }
    }
  }

  async close(): Promise<void> {
    this.#closing = true;
    await Promise.all([...this.#servers].map((server) => server.shutdown()));
  }

  #serve(hostname: string, port: number, tls?: TlsFiles): void {
    const server = Deno.serve(
      { hostname, port, cert: tls?.cert!, key: tls?.key!, onListen() {} },
      this.#handler,
    );
    this.#servers.add(server);
    // The runtime closes a listener that cannot accept, as when idle sockets have used up the descriptors.
    const again = (): void => {
      try {
        if (!this.#closing) this.#serve(hostname, port, tls);
      } catch {
        setTimeout(again, RETRY_MS);
      }
    };
    server.finished.catch(() => {
      this.#servers.delete(server);
      setTimeout(again, RETRY_MS);
    });
  }
}

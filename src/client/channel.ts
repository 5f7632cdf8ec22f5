import { Agent, type AgentOptions, type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import type { Health } from "../protocol/envelope.ts";
import { randomHex, tokenProof } from "../protocol/hex.ts";
import { SERVICE } from "../protocol/version.ts";
import { ConnectionError, UnauthorizedError } from "./errors.ts";

/** A first start makes its certificate before it answers. */
const HEALTH_TIMEOUT_MS = 10_000;

/** A write sent down a socket that died unnoticed would have an unknown outcome, so an idle one is proved again. */
const TRUSTED_IDLE_MS = 250;
const LONGEST_HEALTH = 4_000_000;

export interface Outgoing {
  method: "GET" | "POST";
  path: string;
  body?: string;
  accept?: string;
  signal?: AbortSignal;
}

/** The socket closed between the proof and the request. Nothing was sent. */
export class SocketChanged extends Error {}

export async function textOf(response: IncomingMessage, longest = Infinity): Promise<string> {
  let text = "";
  for await (const chunk of response) {
    text += chunk;
    if (text.length > longest) throw new RangeError("The reply is too long");
  }
  return text;
}

/**
 * One kept-alive connection. The token goes only down the very socket whose listener proved that it knows
 * it. `node:http` is used because it shows the socket, and because proxy variables do not divert it.
 */
export class Channel {
  /** What the listener said when it proved itself. */
  health?: Health;
  readonly #port: number;
  // Under NODE_USE_ENV_PROXY an agent that is given no proxy settings takes the environment's.
  readonly #agent = new Agent({ keepAlive: true, maxSockets: 1, proxyEnv: {} } as AgentOptions);
  #lastUsed = 0;
  #proven?: { socket: Socket; token: string };

  constructor(port: number) {
    this.#port = port;
  }

  get isProven(): boolean {
    return this.#proven?.socket.destroyed === false && Date.now() - this.#lastUsed < TRUSTED_IDLE_MS;
  }

  /** Asks who is listening, without the token. */
  async identify(challenge = ""): Promise<{ health: Health; socket: Socket }> {
    let health: Health | undefined;
    let socket!: Socket;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), HEALTH_TIMEOUT_MS);
    try {
      const outgoing = {
        method: "GET",
        path: `/health?challenge=${challenge}`,
        signal: deadline.signal,
      } as const;
      const response = await this.#send(outgoing, (used) => void (socket = used));
      health = JSON.parse(await textOf(response, LONGEST_HEALTH));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const dropped = code === "ECONNRESET" || code === "EPIPE";
      if (dropped && socket === this.#proven?.socket) return await this.identify(challenge);
      if (dropped || code === "ECONNREFUSED") throw new ConnectionError("down", this.#port);
    } finally {
      clearTimeout(timer);
    }
    if (health?.service !== SERVICE) throw new ConnectionError("foreign", this.#port);
    if (!health.capabilities?.includes("token-proof")) throw new ConnectionError("outdated", this.#port);
    return { health, socket };
  }

  /** The token is asked for only once the bridge has answered: a first start has written it by then. */
  async prove(findToken: () => string | undefined): Promise<void> {
    const challenge = randomHex(32);
    const { health, socket } = await this.identify(challenge);
    const token = findToken();
    if (token === undefined || health.proof !== await tokenProof(token, this.#port, challenge)) {
      throw new UnauthorizedError(
        `The bridge on port ${this.#port} has another token, so nothing was sent to it. ` +
          "Use the OFFICE_BRIDGE_HOME or OFFICE_BRIDGE_TOKEN that it was started with.",
      );
    }
    this.health = health;
    this.#proven = { socket, token };
  }

  send(outgoing: Outgoing): Promise<IncomingMessage> {
    return this.#send(outgoing, (socket) => {
      if (socket === this.#proven?.socket) return this.#proven.token;
      this.#proven = undefined;
      throw new SocketChanged();
    });
  }

  close(): void {
    this.#agent.destroy();
  }

  #send(outgoing: Outgoing, tokenFor: (socket: Socket) => string | undefined): Promise<IncomingMessage> {
    const { method, path, body, accept = "application/json", signal } = outgoing;
    const headers = {
      accept,
      prefer: "return=minimal",
      ...(body !== undefined && { "content-type": "application/json" }),
    };
    this.#lastUsed = Date.now();
    return new Promise((resolve, reject) => {
      const pending = request({
        host: "127.0.0.1",
        port: this.#port,
        agent: this.#agent,
        method,
        path,
        headers,
        signal,
      });
      pending.on("error", reject);
      pending.on("response", (response) => resolve(response.setEncoding("utf8")));
      pending.on("socket", (socket) => {
        try {
          const token = tokenFor(socket);
          if (token !== undefined) pending.setHeader("authorization", `Bearer ${token}`);
          pending.end(body);
        } catch (error) {
          pending.destroy(error as Error);
        }
      });
    });
  }
}

import type { IncomingMessage } from "node:http";
import {
  type BridgeState,
  type CallRequest,
  type Envelope,
  type Health,
  NDJSON,
} from "../protocol/envelope.ts";
import type { Progress, Success } from "../protocol/envelope.ts";
import { BridgeError } from "../protocol/errors.ts";
import { randomHex } from "../protocol/hex.ts";
import { LIMITS, MEGABYTE } from "../protocol/limits.ts";
import { bridgePort, homeFolder, storedToken } from "../setup/settings.ts";
import { Channel, type Outgoing, SocketChanged, textOf } from "./channel.ts";
import { ConnectionError, errorOf, OutcomeUnknownError, TooLargeError } from "./errors.ts";
import { withAbsolutePaths } from "./paths.ts";

export interface ConnectionOptions {
  /** Default: `PI_OFFICE_BRIDGE_PORT`, else 38617. */
  port?: number;
  /** Default: `OFFICE_BRIDGE_TOKEN`, else the token file in `home`. */
  token?: string;
  /** Default: `OFFICE_BRIDGE_HOME`, else the per-user data folder. */
  home?: string;
  /** Called when no bridge answers, before trying once more. */
  startBridge?(): Promise<void>;
}

export interface CallControls {
  /** Writes get a `request_id`, which makes trying again safe. */
  writes: boolean;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const RETRIES_AFTER_DROP = 3;
const RETRY_MS = 100;
const REFOLLOW_MS = 500;

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

async function* jsonLinesOf<Line>(response: IncomingMessage): AsyncGenerator<Line> {
  let unfinished = "";
  for await (const chunk of response as AsyncIterable<string>) {
    const [first, ...rest] = chunk.split("\n");
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop()!;
    for (const line of lines) yield JSON.parse(line);
  }
  if (unfinished !== "") yield JSON.parse(unfinished);
}

/** The way every client of this project talks to the bridge. */
export class Connection {
  readonly port: number;
  readonly #options: ConnectionOptions;
  readonly #channels = new Set<Channel>();
  readonly #idle: Channel[] = [];
  #closed = new AbortController();
  #starting?: Promise<void>;

  constructor(options: ConnectionOptions = {}) {
    this.port = options.port ?? bridgePort();
    this.#options = options;
  }

  health(): Promise<Health> {
    return this.get("/health");
  }

  get<Reply>(path: string): Promise<Reply> {
    return this.#json({ method: "GET", path });
  }

  getText(path: string): Promise<string> {
    return this.#exchange({ method: "GET", path }, textOf, true);
  }

  /** Unlike `get` and `call`, this never starts a bridge. */
  post<Reply>(path: string, body: unknown = {}): Promise<Reply> {
    return this.#json({ method: "POST", path, body: JSON.stringify(body) });
  }

  /** Runs one operation, riding out a dropped connection. It throws the class of the failure's code. */
  async call(request: CallRequest, { writes, signal, onProgress }: CallControls): Promise<Success> {
    signal?.throwIfAborted();
    const requestId = request.request_id ?? (writes ? randomHex(32) : undefined);
    const body = JSON.stringify({
      ...request,
      args: withAbsolutePaths(request.args ?? {}),
      request_id: requestId,
    });
    if (body.length > LIMITS.messageBytes) {
      throw new TooLargeError(
        `The request is over ${LIMITS.messageBytes / MEGABYTE} MB, so nothing ran. Send it in parts.`,
      );
    }
    const outgoing: Outgoing = { method: "POST", path: "/call", body, accept: onProgress && NDJSON, signal };
    const read = async (response: IncomingMessage): Promise<Envelope> => {
      for await (const line of jsonLinesOf<Envelope | { progress: Progress }>(response)) {
        if ("ok" in line) envelope = line;
        else onProgress?.(line.progress);
      }
      return envelope ?? Promise.reject(new Error("The reply broke off"));
    };

    let envelope: Envelope | undefined;
    let sentTo: string | undefined;
    for (let attempt = 0; !envelope; attempt++) {
      try {
        await this.#exchange(outgoing, read, sentTo === undefined, ({ instance }) => {
          // A restarted bridge has forgotten the focus, and might choose another document.
          if ((sentTo ??= instance) !== instance) throw new ConnectionError("down", this.port);
        });
      } catch (error) {
        if (signal?.aborted) {
          if (requestId !== undefined && sentTo !== undefined) await this.#cancel(requestId);
          throw signal.reason;
        }
        const explained = error instanceof ConnectionError || error instanceof BridgeError;
        if (sentTo === undefined || (explained && !writes)) throw error;
        if (explained || this.#closed.signal.aborted || attempt >= RETRIES_AFTER_DROP) {
          throw this.#lost(writes);
        }
        await pause(RETRY_MS * attempt);
      }
    }
    if (envelope.ok) return envelope;
    throw errorOf(envelope);
  }

  /** Reports the bridge's state at once and after every change; undefined while there is no bridge. Never starts one. */
  follow(listener: (state: BridgeState | undefined) => void): () => void {
    return this.stream<BridgeState>("/events", listener);
  }

  /** Keeps a route of JSON lines open across restarts of the bridge, until the result is called. */
  stream<Line>(path: string, listener: (line: Line | undefined) => void): () => void {
    const stop = new AbortController();
    const { signal } = stop;
    const end = (): void => {
      this.#closed.signal.removeEventListener("abort", end);
      stop.abort();
    };
    this.#closed.signal.addEventListener("abort", end);
    // A listener's own failure must not pass for a lost connection.
    const tell = (line: Line | undefined): void => queueMicrotask(() => signal.aborted || listener(line));
    (async () => {
      for (let wasDown = false; !signal.aborted; wasDown = true) {
        await this.#exchange({ method: "GET", path, signal }, async (response) => {
          if (response.statusCode !== 200) return void await textOf(response);
          for await (const line of jsonLinesOf<Line>(response)) {
            wasDown = false;
            tell(line);
          }
        }, false).catch(() => {});
        if (!wasDown) tell(undefined);
        if (!signal.aborted) await pause(REFOLLOW_MS, signal);
      }
    })();
    return end;
  }

  /** Ends subscriptions and running calls. Idle connections do not keep a program alive, so this is optional. */
  close(): void {
    this.#closed.abort();
    for (const channel of this.#channels) channel.close();
  }

  async #json<Reply>(outgoing: Outgoing): Promise<Reply> {
    const reply = JSON.parse(await this.#exchange(outgoing, textOf, outgoing.method === "GET"));
    if (reply.ok === false) throw errorOf(reply);
    return reply;
  }

  async #exchange<Result>(
    outgoing: Outgoing,
    read: (response: IncomingMessage) => Promise<Result>,
    mayStart: boolean,
    beforeSending?: (health: Health) => void,
  ): Promise<Result> {
    const channel = this.#idle.pop() ?? new Channel(this.port);
    this.#channels.add(channel);
    try {
      for (let attempt = 0;; attempt++) {
        if (!channel.isProven) await this.#prove(channel, mayStart);
        beforeSending?.(channel.health!);
        const response = await channel.send(outgoing).catch((error) => {
          if (!(error instanceof SocketChanged) || attempt >= RETRIES_AFTER_DROP) throw error;
        });
        if (!response) continue;
        const result = await read(response);
        this.#idle.push(channel);
        return result;
      }
    } catch (error) {
      channel.close();
      this.#channels.delete(channel);
      throw error;
    }
  }

  async #prove(channel: Channel, mayStart: boolean): Promise<void> {
    const { token, home, startBridge } = this.#options;
    const findToken = (): string | undefined => token ?? storedToken(home ?? homeFolder());
    try {
      await channel.prove(findToken);
    } catch (error) {
      if (!(mayStart && startBridge && error instanceof ConnectionError && error.reason === "down")) {
        throw error;
      }
      await (this.#starting ??= startBridge().finally(() => this.#starting = undefined));
      await channel.prove(findToken);
    }
  }

  async #cancel(requestId: string): Promise<void> {
    const body = JSON.stringify({ request_id: requestId });
    // If the bridge cannot be reached, the call has ended with it.
    await this.#exchange({ method: "POST", path: "/cancel", body }, textOf, false).catch(() => {});
  }

  #lost(writes: boolean): Error {
    if (!writes) return new ConnectionError("down", this.port);
    return new OutcomeUnknownError(
      "The bridge stopped answering during the write. The document may or may not have changed: " +
        "read it, or its history, before trying again.",
    );
  }
}

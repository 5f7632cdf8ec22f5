import { NDJSON } from "../protocol/envelope.ts";
import { MEGABYTE } from "../protocol/limits.ts";

/** Once this much waits in all replies together, readers that have fallen behind are cut off. */
const MOST_UNREAD_BYTES = 64 * MEGABYTE;

/** On loopback the largest reply is read well within this. */
const BEHIND_AFTER_MS = 3000;

/** The runtime holds on to the piece that it is sending, even for a reader that was cut off. */
const PIECE_BYTES = 256 * 1024;

/** Roughly what a waiting piece takes in memory beside its bytes. */
const PIECE_OVERHEAD = 200;

const encoder = new TextEncoder();

/** The replies with something unread, those that have waited longest first. */
const waiting = new Map<Outbox, number>();
let unreadBytes = 0;
let sweep: ReturnType<typeof setTimeout> | undefined;

function cutOffSlowReaders(): void {
  sweep = undefined;
  for (const [outbox, since] of waiting) {
    if (unreadBytes <= MOST_UNREAD_BYTES) return;
    if (Date.now() - since < BEHIND_AFTER_MS) return void (sweep = setTimeout(cutOffSlowReaders, 100));
    outbox.end(true);
  }
}

/** A reply's body, kept where a slow reader's share of it can be dropped. */
class Outbox {
  readonly body: ReadableStream<Uint8Array>;
  /** Resolves when the reply has ended or its reader has left. */
  readonly gone: Promise<void>;
  #leave!: () => void;
  #controller!: ReadableStreamDefaultController<Uint8Array>;
  #pieces: Uint8Array[] = [];
  #state: "open" | "ending" | "ended" = "open";
  #wanted = false;

  constructor() {
    this.gone = new Promise((leave) => this.#leave = leave);
    this.body = new ReadableStream({
      start: (controller) => void (this.#controller = controller),
      pull: () => {
        this.#wanted = true;
        this.#handOver();
      },
      cancel: () => this.#release(),
    }, { highWaterMark: 0 });
  }

  send(bytes: Uint8Array): void {
    if (this.#state !== "open") return;
    if (!waiting.has(this)) waiting.set(this, Date.now());
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const piece = bytes.subarray(at, at + PIECE_BYTES);
      this.#pieces.push(piece);
      unreadBytes += piece.length + PIECE_OVERHEAD;
    }
    this.#handOver();
    if (unreadBytes > MOST_UNREAD_BYTES) sweep ??= setTimeout(cutOffSlowReaders);
  }

  end(atOnce = false): void {
    if (this.#state === "ended") return;
    this.#state = "ending";
    if (this.#pieces.length > 0 && !atOnce) return;
    this.#release();
    this.#controller.close();
  }

  #handOver(): void {
    const piece = this.#wanted && this.#pieces.shift();
    if (!piece) return;
    this.#wanted = false;
    unreadBytes -= piece.length + PIECE_OVERHEAD;
    // A copy, since a view would keep the whole reply alive.
    this.#controller.enqueue(piece.length < piece.buffer.byteLength ? piece.slice() : piece);
    if (this.#pieces.length > 0) return;
    waiting.delete(this);
    if (this.#state === "ending") this.end();
  }

  #release(): void {
    this.#state = "ended";
    for (const piece of this.#pieces.splice(0)) unreadBytes -= piece.length + PIECE_OVERHEAD;
    waiting.delete(this);
    this.#leave();
  }
}

/** A large body. A text that is among the parts twice is encoded once. */
export function largeReply(parts: string[], status: number, headers: Record<string, string>): Response {
  const encoded = new Map<string, Uint8Array>();
  const outbox = new Outbox();
  let length = 0;
  for (const part of parts) {
    const bytes = encoded.get(part) ?? encoder.encode(part);
    encoded.set(part, bytes);
    length += bytes.length;
    outbox.send(bytes);
  }
  outbox.end();
  // With the length, a reader that was cut off knows it.
  return new Response(outbox.body, {
    status,
    headers: { ...headers, "content-length": String(length), "cache-control": "no-store, no-transform" },
  });
}

/** A reply of JSON lines that lasts until `produce` resolves. `gone` resolves when the reader leaves. */
export function jsonLines(
  produce: (send: (json: string) => void, gone: Promise<void>) => Promise<void>,
): Response {
  const outbox = new Outbox();
  produce((json) => outbox.send(encoder.encode(`${json}\n`)), outbox.gone).finally(() => outbox.end());
  // no-transform keeps the runtime from compressing, which would hold lines back.
  return new Response(outbox.body, {
    headers: { "content-type": NDJSON, "cache-control": "no-store, no-transform" },
  });
}

import { createHash } from "node:crypto";
import type { CallRequest } from "../protocol/envelope.ts";
import { BridgeError } from "../protocol/errors.ts";
import { LIMITS, MEGABYTE } from "../protocol/limits.ts";
import type { Entry } from "./history/entry.ts";
import type { Reply } from "./reply.ts";

/** Beyond this the oldest replies are dropped. Their ids are still refused. */
const MOST_STORED_CHARACTERS = 16 * MEGABYTE;

/** Roughly what a reply takes in memory beside its data. */
const REPLY_OVERHEAD = 600;

interface Remembered {
  at: number;
  /** Unknown for a write from before a restart. */
  fingerprint?: string;
  reply?: Promise<Reply>;
}

function fingerprintOf({ app, op, args = {} }: CallRequest): string {
  const inOrder = Object.entries(args).sort(([a], [b]) => a < b ? -1 : 1);
  return createHash("sha256").update(JSON.stringify([app, op, inOrder])).digest("base64");
}

/** Sees to it that one `request_id` never runs twice. */
export class RequestIds {
  /** Oldest first; a running call is never too old. */
  readonly #known = new Map<string, Remembered>();
  readonly #stored = new Map<Remembered, number>();
  #storedCharacters = 0;

  constructor(history: Entry[]) {
    for (const { requestId, at } of [...history].reverse()) {
      if (requestId !== undefined) this.#known.set(requestId, { at: Date.parse(at) });
    }
  }

  /** Starts the call, or joins the one that has this id. */
  async once(id: string, request: CallRequest, start: () => Promise<Reply>): Promise<Reply> {
    this.#forgetOld();
    const fingerprint = fingerprintOf(request);
    const earlier = this.#known.get(id);
    if (earlier) return (await this.#replay(earlier, fingerprint)).asCached();

    const remembered = { at: Infinity, fingerprint, reply: start() };
    this.#known.set(id, remembered);
    const reply = await remembered.reply;
    remembered.at = Date.now();
    this.#known.delete(id);
    this.#known.set(id, remembered);
    this.#keep(remembered, reply.size + REPLY_OVERHEAD);
    return reply;
  }

  #replay(earlier: Remembered, fingerprint: string): Promise<Reply> {
    if ((earlier.fingerprint ?? fingerprint) !== fingerprint) {
      const message =
        "This request_id was already used for another call, so this one did not run. Use a new id.";
      throw new BridgeError("invalid_argument", message);
    }
    if (earlier.reply) return earlier.reply;
    throw new BridgeError(
      "outcome_unknown",
      "A call with this request_id already ran, but its reply is no longer held. It was not run again. " +
        "Read the document or its history to see what it did.",
    );
  }

  #keep(remembered: Remembered, characters: number): void {
    this.#stored.set(remembered, characters);
    this.#storedCharacters += characters;
    for (const oldest of this.#stored.keys()) {
      if (this.#storedCharacters <= MOST_STORED_CHARACTERS || oldest === remembered) return;
      this.#dropReply(oldest);
    }
  }

  #dropReply(remembered: Remembered): void {
    this.#storedCharacters -= this.#stored.get(remembered) ?? 0;
    this.#stored.delete(remembered);
    remembered.reply = undefined;
  }

  #forgetOld(): void {
    const oldestKept = Date.now() - LIMITS.requestIdLifetimeMs;
    for (const [id, remembered] of this.#known) {
      if (remembered.at === Infinity) continue;
      if (remembered.at >= oldestKept) return;
      this.#known.delete(id);
      this.#dropReply(remembered);
    }
  }
}

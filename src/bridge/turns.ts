import { BridgeError, UNCHANGED } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";

/** Enough for a pane to answer a burst of reads in one round trip. */
const MOST_READS_AT_ONCE = 32;

export interface Turn {
  exclusive: boolean;
  start(): void;
}

/** One document's queue. Calls start in order; neighbouring reads overlap, and anything else runs alone. */
export class Turns {
  readonly #waiting = new Set<Turn>();
  readonly #running = new Set<Turn>();

  join(turn: Turn): void {
    if (this.#waiting.size + this.#running.size > LIMITS.waitingCallsPerDocument) {
      throw new BridgeError(
        "busy",
        `${LIMITS.waitingCallsPerDocument} calls are already waiting for this document. ${UNCHANGED} ` +
          "Try again later, or send them as one batch.",
      );
    }
    this.#waiting.add(turn);
    this.#advance();
  }

  leave(turn: Turn): void {
    if (this.#running.delete(turn) || this.#waiting.delete(turn)) this.#advance();
  }

  #advance(): void {
    for (const turn of this.#waiting) {
      const [running] = this.#running;
      if (running && (running.exclusive || turn.exclusive || this.#running.size >= MOST_READS_AT_ONCE)) {
        return;
      }
      this.#waiting.delete(turn);
      this.#running.add(turn);
      turn.start();
    }
  }
}

import type { Call } from "./call.ts";

/** Stops calls as their deadlines pass. One timer serves all: a timer for each costs a tenth of a small call. */
export class Deadlines {
  readonly #running: () => Iterable<Call>;
  #timer?: ReturnType<typeof setTimeout>;
  #firesAt = Infinity;

  constructor(running: () => Iterable<Call>) {
    this.#running = running;
  }

  watch({ deadline }: Call): void {
    if (deadline >= this.#firesAt) return;
    clearTimeout(this.#timer);
    this.#firesAt = deadline;
    this.#timer = setTimeout(() => this.#sweep(), deadline - Date.now());
  }

  #sweep(): void {
    this.#firesAt = Infinity;
    for (const call of this.#running()) {
      if (call.deadline > Date.now()) this.watch(call);
      else call.stop(`No answer came within ${call.timeoutMs} ms`);
    }
  }
}

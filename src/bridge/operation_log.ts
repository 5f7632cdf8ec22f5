import { MEGABYTE } from "../protocol/limits.ts";
import type { LogRecord } from "../protocol/log_record.ts";

const ROTATE_AT_BYTES = 5 * MEGABYTE;
const FLUSH_AFTER_MS = 100;

/** `oplog.jsonl`, one line a call. When it is full it becomes `oplog.jsonl.1`, replacing the one before. */
export class OperationLog {
  readonly #path: string;
  #unwritten: LogRecord[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #failing = false;
  #clock = { second: 0, text: "" };

  constructor(path: string) {
    this.#path = path;
  }

  /** The time for a record. Formatting one is slow enough to share among the calls of a second. */
  now(): string {
    const ms = Date.now();
    const second = ms - ms % 1000;
    if (second !== this.#clock.second) {
      this.#clock = { second, text: new Date(second).toISOString().slice(0, -4) };
    }
    return `${this.#clock.text}${String(ms % 1000).padStart(3, "0")}Z`;
  }

  add(record: LogRecord): void {
    this.#unwritten.push(record);
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_AFTER_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten.length === 0) return;
    const lines = this.#unwritten.map((record) => `${JSON.stringify(record)}\n`).join("");
    this.#unwritten = [];
    try {
      Deno.writeTextFileSync(this.#path, lines, { append: true, mode: 0o600 });
      if (Deno.statSync(this.#path).size >= ROTATE_AT_BYTES) Deno.renameSync(this.#path, `${this.#path}.1`);
      this.#failing = false;
    } catch (error) {
      if (!this.#failing) console.error(`The operation log cannot be written (${(error as Error).name}).`);
      this.#failing = true;
    }
  }
}

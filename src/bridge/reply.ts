import type { Envelope, Failure, Success } from "../protocol/envelope.ts";
import { BridgeError, ERROR_STATUS, messageOf } from "../protocol/errors.ts";
import type { Redact } from "./redact.ts";

type Head = Omit<Success, "data" | "result"> | Failure;

/** An envelope whose data is serialised once, however often it is sent. */
export class Reply {
  readonly head: Head;
  readonly #dataJson: string;

  constructor(head: Head, dataJson = "null") {
    this.head = head;
    this.#dataJson = dataJson;
  }

  static failure(thrown: unknown, redact: Redact, facts: Partial<Failure> = {}): Reply {
    const error = thrown instanceof BridgeError ? thrown : new BridgeError(
      "internal",
      `The bridge failed: ${messageOf(thrown)}. Check the document before trying again.`,
    );
    const trace: string[] = [];
    for (let link: unknown = error; link instanceof Error && trace.length < 5; link = link.cause) {
      trace.push(redact(`${link.name}: ${link.message}`));
    }
    return new Reply({
      ok: false,
      operation: null,
      resource_id: null,
      ...facts,
      error: trace[0]!,
      error_code: error.code,
      host_code: error.hostCode && redact(error.hostCode),
      step: error.step,
      trace,
    });
  }

  get status(): number {
    return this.head.ok ? 200 : ERROR_STATUS[this.head.error_code];
  }

  get size(): number {
    return this.#dataJson.length +
      (this.head.ok ? this.head.model?.text.length ?? 0 : this.head.error.length);
  }

  asCached(): Reply {
    return new Reply({ ...this.head, cached: true }, this.#dataJson);
  }

  /** `minimal` leaves out `result`, which repeats `data`. */
  parts(minimal: boolean): string[] {
    const head = JSON.stringify(this.head);
    if (!this.head.ok) return [head];
    const [start, data] = [`${head.slice(0, -1)},"data":`, this.#dataJson];
    return minimal ? [start, data, "}"] : [start, data, ',"result":', data, "}"];
  }

  json(minimal: boolean): string {
    return this.parts(minimal).reduce((text, part) => text + part);
  }

  envelope(): Envelope {
    return this.head.ok ? { ...this.head, data: JSON.parse(this.#dataJson) } : this.head;
  }
}

import type { Operation } from "../catalog/mod.ts";
import type { Targeting } from "../catalog/targeting.ts";
import type { CallRequest, Progress } from "../protocol/envelope.ts";
import { BridgeError, UNCHANGED } from "../protocol/errors.ts";
import type { Host } from "../protocol/hosts.ts";
import { LIMITS } from "../protocol/limits.ts";
import { inert, quote } from "../protocol/text.ts";
import type { Bridge } from "./bridge.ts";
import type { OpenDocument } from "./documents.ts";
import type { Pane } from "./pane.ts";
import { choosePane } from "./targeting.ts";
import type { Turn } from "./turns.ts";

/** Why a call was stopped, as the start of a sentence. */
export type StopReason = "The call was cancelled" | `No answer came within ${number} ms`;

let callsSoFar = 0;

/** One call on its way through the bridge: who asked, where it is bound, and how it can be stopped. */
export class Call {
  readonly id = `call-${++callsSoFar}`;
  readonly startedAt = performance.now();
  readonly bridge: Bridge;
  readonly request: CallRequest;
  readonly client: string;
  readonly timeoutMs: number;
  readonly deadline: number;
  readonly onProgress?: (progress: Progress) => void;
  operation?: Operation;
  /** Set when the user made the call, in that pane. */
  byUser?: Pane;
  /** Validated, and without targeting. */
  args: Record<string, unknown> = {};
  targeting: Targeting = {};
  writes = false;
  /** Where the call is bound, once it has chosen. */
  target?: { pane: Pane; document: OpenDocument };
  syncs = 0;
  snapshotId?: string;
  stopped?: StopReason;
  /** Set by whatever the call is waiting for now. */
  onStop?: (reason: StopReason) => void;
  #turn?: Turn;

  constructor(bridge: Bridge, request: CallRequest, onProgress?: (progress: Progress) => void) {
    this.bridge = bridge;
    this.request = request;
    this.client = request.client === undefined ? "http" : inert(request.client);
    this.onProgress = onProgress;
    this.timeoutMs = request.timeout_ms ?? LIMITS.defaultTimeoutMs;
    this.deadline = Date.now() + this.timeoutMs;
  }

  get host(): Host {
    return this.operation!.app as Host;
  }

  stop(reason: StopReason): void {
    if (this.stopped) return;
    this.stopped = reason;
    this.onStop?.(reason);
  }

  /** Chooses the pane. This happens once: a change of focus cannot move a call that has been bound. */
  bind(host: Host = this.host): Pane {
    if (!this.target) {
      const pane = this.byUser ?? choosePane(this.bridge.documents, host, this.targeting, this.request.asker);
      this.target = { pane, document: pane.document };
    }
    return this.target.pane;
  }

  /** Waits until the document's earlier calls let this one run. The turn lasts until `end`. */
  async awaitTurn(): Promise<void> {
    const pane = this.bind();
    const exclusive = this.operation!.effect !== "read";
    await new Promise<void>((start) => {
      this.onStop = () => start();
      pane.listeners.set(this.id, { heard() {}, garbled() {}, lost: start });
      this.#turn = { exclusive, start };
      this.target!.document.turns.join(this.#turn);
    });
    this.assertCanStart();
  }

  assertCanStart(): void {
    const { pane, document } = this.target!;
    if (this.stopped) {
      throw new BridgeError(
        "timeout",
        `${this.stopped}; it never started. ${UNCHANGED} Try again when Office is free.`,
      );
    }
    if (!pane.connected || pane.document !== document) {
      throw new BridgeError(
        "target_not_found",
        `${
          quote(document.name)
        } closed before the call started. ${UNCHANGED} Open it again, with the add-in.`,
      );
    }
  }

  end(): void {
    this.onStop = undefined;
    this.target?.pane.listeners.delete(this.id);
    if (this.#turn) this.target!.document.turns.leave(this.#turn);
  }
}

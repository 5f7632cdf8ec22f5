import type { Operation } from "../catalog/mod.ts";
import { BridgeError, isErrorCode, messageOf, UNCHANGED } from "../protocol/errors.ts";
import type { CallFrame, Checkpoint, ToolResult } from "../protocol/frames.ts";
import { MEGABYTE } from "../protocol/limits.ts";
import { quote } from "../protocol/text.ts";
import type { Call, StopReason } from "./call.ts";
import { holdsBackup } from "./history/backups.ts";
import type { Entry } from "./history/entry.ts";
import type { CallListener, Pane } from "./pane.ts";

export interface ExchangeOptions {
  /** The history entry that this call takes back. */
  restores?: string;
  onFileChunk?(base64: string): Promise<void>;
}

export function assertOffered(pane: Pane, operation: Operation): void {
  if (pane.offers(operation)) return;
  throw new BridgeError(
    "unsupported",
    `The add-in in ${quote(pane.document.name)} does not offer ${operation.id}. ${UNCHANGED} ` +
      "Reload its pane to get this bridge's version, or update the add-in.",
  );
}

/** Sends bulk input ahead of the call, each part as JSON, no faster than the pane takes it. */
export async function sendAhead(call: Call, parts: string[]): Promise<void> {
  const { pane } = call.target!;
  try {
    for (let json; (json = parts.shift()) !== undefined;) {
      call.assertCanStart();
      pane.sendText(`{"type":"attachment","id":"${call.id}","data":${json}}`);
      while (pane.backlog > MEGABYTE && pane.connected && !call.stopped) {
        await new Promise((resolve) => setTimeout(resolve, 1));
      }
    }
    call.assertCanStart();
  } catch (error) {
    pane.send({ type: "cancel", id: call.id });
    throw error;
  }
}

/** Sends the bound call to its pane and resolves with the pane's data. The call must have its turn. */
export function askPane(
  call: Call,
  args: Record<string, unknown>,
  options: ExchangeOptions = {},
): Promise<unknown> {
  call.assertCanStart();
  return new Exchange(call, options).run(args);
}

/** One `tool_call`, from sending it to its result, with the checkpoints and chunks in between. */
class Exchange implements CallListener {
  readonly #call: Call;
  readonly #pane: Pane;
  readonly #options: ExchangeOptions;
  #settle!: { resolve(result: ToolResult): void; reject(error: unknown): void };
  /** Disk work for earlier frames, which later ones wait for. */
  #storing?: Promise<void>;
  #entry?: Entry;
  #acknowledged = false;
  #isBackup = false;
  #ended = false;

  constructor(call: Call, options: ExchangeOptions) {
    this.#call = call;
    this.#pane = call.target!.pane;
    this.#options = options;
  }

  async run(args: Record<string, unknown>): Promise<unknown> {
    const [call, pane] = [this.#call, this.#pane];
    let result: ToolResult | undefined;
    try {
      result = await new Promise<ToolResult>((resolve, reject) => {
        this.#settle = { resolve, reject };
        call.onStop = (reason) => this.#abandon(this.#stopError(reason));
        pane.listeners.set(call.id, this);
        const { id, deadline, operation } = call;
        pane.send({
          type: "tool_call",
          id,
          tool: operation!.id,
          args,
          documentId: pane.reported.id ?? undefined,
          deadline,
        });
      });
    } finally {
      this.#ended = true;
      call.onStop = undefined;
      pane.listeners.delete(call.id);
      if (this.#storing) await this.#storing.then(() => this.#closeEntry(result));
    }
    call.syncs += result.syncs ?? 0;
    if (result.ok) return result.details ?? null;
    const code = isErrorCode(result.code) ? result.code : "host_operation";
    const hostCode = result.hostCode ?? (code === result.code ? undefined : result.code);
    const error = new BridgeError(code, result.error ?? "The pane gave no reason.", {
      hostCode,
      step: result.step,
    });
    throw call.snapshotId ? error.adding(this.#howToRestore()) : error;
  }

  heard(frame: CallFrame): void {
    switch (frame.type) {
      case "tool_result":
        if (this.#storing) this.#storing.then(() => this.#settle.resolve(frame));
        else this.#settle.resolve(frame);
        // The answer is in, so neither the deadline nor the pane's loss can change it now.
        this.#call.onStop = undefined;
        return void this.#pane.listeners.delete(this.#call.id);
      case "progress":
        return this.#call.onProgress?.({ done: frame.done, total: frame.total });
      case "checkpoint":
        if (!this.#call.writes) return this.garbled("A checkpoint came for a call that does not write.");
        return this.#store(() => this.#storeCheckpoint(frame));
      case "file_chunk":
        return this.#store(async () => await this.#options.onFileChunk?.(frame.base64));
    }
  }

  garbled(reason: string): void {
    const message = `The pane's answer could not be read. ${reason}`;
    this.#abandon(
      this.#call.writes ? this.#unknown(message) : new BridgeError("protocol", `${message} ${UNCHANGED}`),
    );
  }

  lost(): void {
    const what = `The pane of ${quote(this.#pane.document.name)} disconnected during the call.`;
    this.#settle.reject(
      this.#call.writes
        ? this.#unknown(what)
        : new BridgeError("host_operation", `${what} ${UNCHANGED} Try again once it is back.`),
    );
  }

  #store(work: () => Promise<void>): void {
    this.#storing = (this.#storing ?? Promise.resolve()).then(() => this.#ended ? undefined : work()).catch(
      (cause) => {
        const error = cause instanceof BridgeError ? cause : new BridgeError(
          "internal",
          `The checkpoint could not be stored: ${messageOf(cause)}. Check that the bridge's disk has room.`,
          { cause },
        );
        this.#abandon(this.#acknowledged ? this.#unknown(error.message) : error.adding(UNCHANGED));
      },
    );
  }

  async #storeCheckpoint(frame: Checkpoint): Promise<void> {
    const { bridge: { history, identities }, operation, client, request, target, id } = this.#call;
    const entry = this.#entry ??= history.begin({
      docId: target!.document.id,
      operation: operation!.id,
      client,
      requestId: request.request_id,
      restores: this.#options.restores,
    });
    const part = Math.min(frame.part ?? Infinity, entry.partBytes.length);
    // Without the stored id, a restarted bridge could not tell whose checkpoint this is.
    await identities.saved();
    const json = JSON.stringify(frame.snapshot ?? null);
    this.#isBackup ||= holdsBackup(json);
    await history.storePart(entry, part, json, frame.summary);
    if (this.#ended) return;
    this.#acknowledged = true;
    this.#pane.send({ type: "checkpoint_stored", id });
  }

  async #closeEntry(result: ToolResult | undefined): Promise<void> {
    const [entry, { history }] = [this.#entry, this.#call.bridge];
    if (!entry) return;
    history.release(entry);
    const needed = this.#acknowledged && (result?.ok || !result?.unchanged);
    if (needed) this.#call.snapshotId = entry.id;
    // The checkpoint is safe either way; a label that cannot be stored must not fail a finished write.
    await (needed ? history.setState(entry, result?.ok ? "applied" : "unknown") : history.delete(entry))
      .catch((error) =>
        console.error(`The history could not be updated: ${this.#call.bridge.redact(messageOf(error))}`)
      );
  }

  #abandon(error: BridgeError): void {
    this.#ended = true;
    this.#pane.send({ type: "cancel", id: this.#call.id });
    this.#settle.reject(error);
  }

  #stopError(reason: StopReason): BridgeError {
    if (this.#acknowledged) return this.#unknown(`${reason}, and the write had begun.`);
    const state = this.#call.writes ? "The write had not been given leave to start." : UNCHANGED;
    return new BridgeError("timeout", `${reason}. ${state} Close any dialog in Office and try again.`);
  }

  #unknown(what: string): BridgeError {
    const next = this.#acknowledged ? this.#howToRestore() : "";
    return new BridgeError(
      "outcome_unknown",
      `${what} The document may or may not have changed: read it before trying again. ${next}`.trimEnd(),
    );
  }

  #howToRestore(): string {
    const effect = this.#isBackup ? "gives a copy of the file as it was" : "takes the change back";
    return `Restoring ${this.#entry!.id} from the history ${effect}.`;
  }
}

import { signal } from "@preact/signals";
import type { ApprovalRequest, BridgeFrame, PaneFrame } from "../../src/protocol/frames.ts";
import type { Mode } from "../../src/protocol/modes.ts";
import { hasSharedRuntime } from "./shared_runtime.ts";

/** The document's mode, which the bridge keeps and enforces, and the write that is waiting for approval. */
export class Permissions {
  /** Unknown while there is no bridge. */
  readonly mode = signal<Mode | undefined>(undefined);
  readonly bridgeReadOnly = signal(false);
  /** Writes to a document run one at a time, so there is at most one. */
  readonly request = signal<ApprovalRequest | undefined>(undefined);
  readonly #send: (frame: PaneFrame) => void;

  constructor(send: (frame: PaneFrame) => void) {
    this.#send = send;
  }

  setMode(mode: Mode): void {
    this.mode.value = mode;
    this.#send({ type: "set_mode", mode });
  }

  answer({ id }: ApprovalRequest, approved: boolean): void {
    this.#send({ type: "approval", id, approved });
    this.#withdraw(id);
  }

  receive(frame: BridgeFrame): void {
    if (frame.type === "mode") {
      this.mode.value = frame.mode;
      this.bridgeReadOnly.value = frame.bridgeReadOnly;
    } else if (frame.type === "approval_request") {
      this.request.value = frame;
      // With a shared runtime the pane may be closed. If it cannot be opened, the call times out and says why.
      if (hasSharedRuntime()) Office.addin.showAsTaskpane().catch(() => {});
    } else if (frame.type === "cancel") this.#withdraw(frame.id);
  }

  lost(): void {
    this.mode.value = this.request.value = undefined;
  }

  #withdraw(id: string): void {
    if (this.request.value?.id === id) this.request.value = undefined;
  }
}

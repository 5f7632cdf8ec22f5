import { BridgeError } from "../../src/protocol/errors.ts";
import type { PaneFrame, ToolCall } from "../../src/protocol/frames.ts";

/** One `tool_call` in the pane, with its way back to the socket that it came on. */
export class PaneCall {
  readonly frame: ToolCall;
  readonly attachments: unknown[];
  readonly send: (frame: PaneFrame) => void;
  syncs = 0;
  #cancelled = false;
  #wake?: () => void;

  constructor(frame: ToolCall, attachments: unknown[], send: (frame: PaneFrame) => void) {
    this.frame = frame;
    this.attachments = attachments;
    this.send = send;
  }

  /** Throws once nobody is waiting for the answer any more. */
  assertWanted(): void {
    if (this.#cancelled || Date.now() > this.frame.deadline) {
      throw new BridgeError("timeout", "The call was cancelled or passed its deadline.");
    }
  }

  cancel(): void {
    this.#cancelled = true;
    this.#wake?.();
  }

  checkpointStored(): void {
    this.#wake?.();
  }

  /** Resolves once the bridge has the part on disk. */
  async storeCheckpoint(part: number, snapshot: unknown, summary: string): Promise<void> {
    this.assertWanted();
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      this.send({ type: "checkpoint", id: this.frame.id, part, snapshot, summary });
    });
    this.assertWanted();
  }
}

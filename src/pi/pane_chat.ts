import { basename } from "node:path";
import { clearInterval, setInterval, setTimeout } from "node:timers";
import type { Connection } from "../client/connection.ts";
import type { AgentEvent, AgentOrder, Asker, PromptOutcome } from "../protocol/agents.ts";
import { randomHex } from "../protocol/hex.ts";
import { type Context, type Events, type Pi, textOf } from "./api.ts";
import { type Prompt, tagged } from "./prompts.ts";

const IDLE_POLL_MS = 100;

/** Pi says nothing when it drops a message, as it does without a key for its model. */
const START_TIMEOUT_MS = 10_000;

interface Turn {
  prompt: Prompt;
  sentAt?: number;
  /** Pi's output belongs to the latest user message, which is this prompt only while `ours`. */
  phase: "waiting" | "ours" | "overtaken";
  text: string;
  newMessage: boolean;
  outcome: PromptOutcome;
  error?: string;
  stopRequested?: true;
  /** The model has activated a document, which then is the target. */
  retargeted?: true;
}

/** A short place or subject from a tool's arguments. */
function gist(args: Record<string, unknown> = {}): string | undefined {
  const [first] = Object.entries(args).filter(([name, value]) =>
    name !== "document" && typeof value === "string"
  );
  return first && String(first[1]).slice(0, 80);
}

/** Takes prompts from panes, one at a time and only while Pi is idle, and streams each reply back. */
export class PaneChat {
  readonly #pi: Pi;
  readonly #context: Context;
  readonly #connection: Connection;
  readonly #knows: (docId: string) => boolean;
  readonly #id = randomHex(16);
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #unsent: AgentEvent[] = [];
  #turn?: Turn;
  #sending = false;
  #closed = false;

  /** A prompt is held until Pi `knows` its document, and so has the tools for it. */
  constructor(pi: Pi, context: Context, connection: Connection, knows: (docId: string) => boolean) {
    this.#knows = knows;
    this.#pi = pi;
    this.#context = context;
    this.#connection = connection;
    this.#timer = setInterval(() => this.#nudge(), IDLE_POLL_MS).unref();
    const query = new URLSearchParams({ id: this.#id, label: basename(context.cwd).slice(0, 100) });
    connection.stream<AgentOrder>(`/agent?${query}`, (order) => this.#obey(order));
  }

  /** Where the running turn's calls go by default. */
  get asker(): Asker | undefined {
    const turn = this.#turn;
    return turn && turn.phase !== "waiting" && !turn.retargeted ? turn.prompt.asker : undefined;
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#timer);
  }

  modelChanged(model: string | undefined): void {
    this.#report({ type: "model", model: model?.slice(0, 300) });
  }

  messageStarted({ message }: Events["message_start"]): void {
    const turn = this.#turn;
    if (!turn) return;
    turn.newMessage = true;
    if (message.role !== "user") return;
    const isOurs = turn.sentAt !== undefined &&
      textOf(message.content).includes(`id=${turn.prompt.asker.doc_id}]`);
    if (turn.phase !== "waiting") turn.phase = "overtaken";
    else if (isOurs) {
      turn.phase = "ours";
      this.#report({ type: "started", key: turn.prompt.key });
      if (turn.stopRequested) this.#context.abort();
    }
  }

  messageUpdated({ assistantMessageEvent: { type, delta } }: Events["message_update"]): void {
    const turn = this.#turn;
    if (turn?.phase !== "ours" || type !== "text_delta" || !delta) return;
    const text = turn.newMessage && turn.text !== "" ? `\n\n${delta}` : delta;
    turn.newMessage = false;
    turn.text += text;
    this.#report({ type: "delta", key: turn.prompt.key, text });
  }

  messageEnded({ message: { role, stopReason, errorMessage } }: Events["message_end"]): void {
    const turn = this.#turn;
    if (turn?.phase !== "ours" || role !== "assistant") return;
    turn.outcome = stopReason === "error" ? "failed" : stopReason === "aborted" ? "stopped" : "done";
    turn.error = stopReason === "error" ? errorMessage : undefined;
  }

  toolStarted({ toolCallId: callId, toolName: tool, args }: Events["tool_execution_start"]): void {
    if (this.#turn?.phase !== "ours") return;
    this.#report({
      type: "tool",
      key: this.#turn.prompt.key,
      callId,
      tool,
      status: "start",
      summary: gist(args),
    });
  }

  toolEnded({ toolCallId: callId, toolName: tool, isError, result }: Events["tool_execution_end"]): void {
    const turn = this.#turn;
    if (turn?.phase !== "ours") return;
    if (!isError && tool === `office_${turn.prompt.asker.host}_activate`) turn.retargeted = true;
    const summary = isError ? textOf(result?.content).slice(0, 300) : undefined;
    this.#report({
      type: "tool",
      key: turn.prompt.key,
      callId,
      tool,
      status: isError ? "error" : "end",
      summary,
    });
  }

  settled(): void {
    if (this.#turn && this.#turn.phase !== "waiting") this.#finish(this.#turn);
  }

  /** Without an order, the bridge has gone, and the pane has told its user that the reply was cut off. */
  #obey(order: AgentOrder | undefined): void {
    if (this.#closed) return;
    if (order?.type === "attached") return this.modelChanged(this.#context.model?.id);
    if (order?.type === "prompt") {
      // A turn that was stopped when the last bridge went may still be winding down.
      if (this.#turn) return void setTimeout(() => this.#obey(order), IDLE_POLL_MS).unref();
      this.#turn = { prompt: order, phase: "waiting", text: "", newMessage: true, outcome: "done" };
      return this.#nudge();
    }
    const turn = this.#turn;
    if (!turn || (order && order.key !== turn.prompt.key)) return;
    if (turn.phase === "overtaken") {
      // The turn is the terminal's now, and goes on in the same document.
      const error = "Pi is still working, on a message from its terminal. Stop it there.";
      return void this.#report({
        type: "final",
        key: turn.prompt.key,
        text: turn.text,
        outcome: "failed",
        error,
      });
    }
    turn.stopRequested = true;
    if (turn.phase === "ours") this.#context.abort();
    else if (turn.sentAt === undefined) this.#finish(turn);
  }

  #nudge(): void {
    const turn = this.#turn;
    if (turn?.phase !== "waiting" || !this.#context.isIdle()) return;
    if (turn.sentAt === undefined && !this.#knows(turn.prompt.asker.doc_id)) return;
    if (turn.sentAt === undefined && this.#context.model) {
      turn.sentAt = Date.now();
      // If the user's own message gets in first, this one follows it instead of being lost.
      this.#pi.sendUserMessage(tagged(turn.prompt), { deliverAs: "followUp" });
    } else if (turn.sentAt === undefined || Date.now() - turn.sentAt > START_TIMEOUT_MS) {
      this.#finish({
        ...turn,
        outcome: "failed",
        error: "Pi did not take the prompt. Check its model and login there.",
      });
    }
  }

  #finish({ prompt: { key }, text, outcome, error, stopRequested }: Turn): void {
    this.#turn = undefined;
    this.#report({
      type: "final",
      key,
      text,
      ...(stopRequested ? { outcome: "stopped" } : { outcome, error }),
    });
  }

  /** One request at a time keeps the events in order, and gathers quick ones together. */
  async #report(event: AgentEvent): Promise<void> {
    this.#unsent.push(event);
    if (this.#sending) return;
    this.#sending = true;
    while (this.#unsent.length > 0 && !this.#closed) {
      // A bridge that cannot be reached has forgotten the prompt.
      await this.#connection.post("/agent", { id: this.#id, events: this.#unsent.splice(0) }).catch(() => {});
    }
    this.#sending = false;
  }
}

import { computed, effect, signal } from "@preact/signals";
import type { AgentSummary, PromptOutcome } from "../../src/protocol/agents.ts";
import type { BridgeFrame, PaneFrame, ToolActivity } from "../../src/protocol/frames.ts";
import { randomHex } from "../../src/protocol/hex.ts";
import { remembered } from "./storage.ts";

export type ToolUse = Pick<ToolActivity, "callId" | "tool" | "status"> & { subject?: string; error?: string };

/** A prompt and what has come back for it. */
export interface Exchange {
  promptId: string;
  prompt: string;
  /** Markdown and tool calls, in the order they came. */
  parts: (string | ToolUse)[];
  state: "queued" | "running" | PromptOutcome;
  error?: string;
}

const MOST_KEPT = 100;

export function isOpen({ state }: Exchange): boolean {
  return state === "queued" || state === "running";
}

function cutOff(exchange: Exchange, error: string): Exchange {
  return isOpen(exchange) ? { ...exchange, state: "failed", error } : exchange;
}

function withText(parts: Exchange["parts"], text: string): Exchange["parts"] {
  const last = parts.at(-1);
  return typeof last === "string" ? [...parts.slice(0, -1), last + text] : [...parts, text];
}

function withTool(
  parts: Exchange["parts"],
  { callId, tool, status, summary }: ToolActivity,
): Exchange["parts"] {
  if (status === "start") return [...parts, { callId, tool, status, subject: summary }];
  return parts.map((part) =>
    typeof part !== "string" && part.callId === callId ? { ...part, status, error: summary } : part
  );
}

/** The pane's conversation. What the user has typed outlasts a reload, and any failure of Pi or the bridge. */
export class Chat {
  readonly draft = signal(remembered<string>("session", "draft").get() ?? "");
  readonly exchanges = signal(
    (remembered<Exchange[]>("session", "chat").get() ?? []).map((each) =>
      cutOff(each, "The pane was reloaded.")
    ),
  );
  readonly agents = signal<AgentSummary[]>([]);
  readonly chosenAgentId = signal<string | undefined>(undefined);
  readonly agent = computed(() =>
    this.agents.value.find(({ id }) => id === this.chosenAgentId.value) ?? this.agents.value[0]
  );
  readonly #send: (frame: PaneFrame) => void;
  readonly #selection: () => Promise<string | undefined>;
  /** Keeps prompts in order while each waits for the selection. */
  #sending = Promise.resolve();
  readonly #unsent = new Set<string>();

  constructor(send: (frame: PaneFrame) => void, selection: () => Promise<string | undefined>) {
    this.#send = send;
    this.#selection = selection;
    effect(() => remembered("session", "draft").set(this.draft.value));
  }

  /** False if there is nobody to send it to. */
  submit(text: string): boolean {
    const agentId = this.agent.value?.id;
    if (agentId === undefined) return false;
    const promptId = randomHex(16);
    this.#set([...this.exchanges.value.slice(1 - MOST_KEPT), {
      promptId,
      prompt: text,
      parts: [],
      state: "queued",
    }]);
    this.#unsent.add(promptId);
    this.#sending = this.#sending.then(this.#selection).then((selection) => {
      if (this.#unsent.delete(promptId)) {
        this.#send({ type: "user_message", text, promptId, agentId, selection });
      }
    }).catch((error) => this.#update(promptId, (exchange) => cutOff(exchange, String(error))));
    return true;
  }

  stop(promptId: string): void {
    if (this.#unsent.delete(promptId)) {
      this.#update(promptId, (exchange) => ({ ...exchange, state: "stopped" }));
    } else this.#send({ type: "stop_prompt", promptId });
  }

  receive(frame: BridgeFrame): void {
    switch (frame.type) {
      case "agents":
        this.agents.value = frame.agents;
        return;
      case "prompt_started":
        return this.#update(frame.promptId, (exchange) => ({ ...exchange, state: "running" }));
      case "tool_activity":
        return this.#update(
          frame.promptId,
          (exchange) => ({ ...exchange, parts: withTool(exchange.parts, frame) }),
        );
      case "agent_message": {
        const { kind, text, promptId, outcome: state = "done", error } = frame;
        if (kind === "final") return this.#update(promptId, (exchange) => ({ ...exchange, state, error }));
        return this.#update(
          promptId,
          (exchange) => ({ ...exchange, parts: withText(exchange.parts, text) }),
          false,
        );
      }
      case "error":
        if (frame.promptId !== undefined) {
          this.#update(frame.promptId, (exchange) => cutOff(exchange, frame.message));
        }
    }
  }

  lost(): void {
    this.agents.value = [];
    this.#unsent.clear();
    this.#set(this.exchanges.value.map((each) => cutOff(each, "The connection to the bridge was lost.")));
  }

  #update(promptId: string, change: (exchange: Exchange) => Exchange, store = true): void {
    this.#set(this.exchanges.value.map((each) => each.promptId === promptId ? change(each) : each), store);
  }

  #set(exchanges: Exchange[], store = true): void {
    this.exchanges.value = exchanges;
    if (store) remembered("session", "chat").set(exchanges);
  }
}

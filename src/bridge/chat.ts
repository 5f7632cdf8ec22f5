import type { AgentEvent, AgentOrder, AgentSummary, PromptOutcome } from "../protocol/agents.ts";
import type { UserMessage } from "../protocol/frames.ts";
import { randomHex } from "../protocol/hex.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Redact } from "./redact.ts";
import type { Pane } from "./pane.ts";

interface Prompt {
  /** Ours: a pane's own id could collide with another pane's. */
  key: string;
  promptId: string;
  pane: Pane;
  message: UserMessage;
}

interface Agent extends AgentSummary {
  send(order: AgentOrder): void;
  /** The first is the one that the agent has. */
  prompts: Prompt[];
}

/** Carries prompts from panes to agents, one at a time, and each reply back to the pane that asked. */
export class Chat {
  readonly #agents = new Map<string, Agent>();
  readonly #redact: Redact;
  readonly #changed: () => void;

  constructor(redact: Redact, changed: () => void) {
    this.#redact = redact;
    this.#changed = changed;
  }

  summaries(): AgentSummary[] {
    return [...this.#agents.values()].map(({ id, label, model }) => ({ id, label, model }));
  }

  /** The result detaches the agent. */
  attach(summary: AgentSummary, send: Agent["send"]): () => void {
    const earlier = this.#agents.get(summary.id);
    if (earlier) this.#detach(earlier);
    const agent = { ...summary, send, prompts: [] };
    this.#agents.set(agent.id, agent);
    send({ type: "attached" });
    this.#changed();
    return () => this.#detach(agent);
  }

  submit(pane: Pane, message: UserMessage): void {
    const { promptId = randomHex(16), agentId } = message;
    const [first] = this.#agents.values();
    const agent = agentId === undefined ? first : this.#agents.get(agentId);
    const refuse = (code: string, text: string): void =>
      pane.send({ type: "error", code, message: text, promptId });
    if (!agent) return refuse("no_agent", "Pi is not attached. Start it, then send this again.");
    if (message.text.length > LIMITS.promptCharacters) {
      return refuse("too_large", `A prompt may have at most ${LIMITS.promptCharacters} characters.`);
    }
    if (agent.prompts.length > LIMITS.waitingPrompts) {
      return refuse("busy", "Too many prompts are waiting. Send this again later.");
    }
    if (agent.prompts.push({ key: randomHex(16), promptId, pane, message }) === 1) this.#offer(agent);
  }

  /** Stops one of a pane's prompts, or all of them. */
  stop(pane: Pane, promptId?: string): void {
    for (const agent of this.#agents.values()) {
      const stopped = agent.prompts.filter((each) =>
        each.pane === pane && (promptId ?? each.promptId) === each.promptId
      );
      for (const prompt of stopped) {
        if (prompt === agent.prompts[0]) agent.send({ type: "stop", key: prompt.key });
        else this.#finish(agent, prompt, "stopped");
      }
    }
  }

  report(agentId: string, event: AgentEvent): void {
    const agent = this.#agents.get(agentId);
    if (!agent) return;
    if (event.type === "model") {
      agent.model = event.model;
      return this.#changed();
    }
    const [prompt] = agent.prompts;
    if (prompt?.key !== event.key) return;
    const { pane, promptId } = prompt;
    switch (event.type) {
      case "started":
        return pane.show({ type: "prompt_started", promptId });
      case "delta":
        return pane.send({ type: "agent_message", kind: "delta", text: event.text, promptId });
      case "tool": {
        const { callId, tool, status, summary } = event;
        return pane.send({
          type: "tool_activity",
          tool,
          status,
          summary: summary && this.#redact(summary),
          callId,
          promptId,
        });
      }
      case "final":
        this.#finish(agent, prompt, event.outcome, event.text, event.error && this.#redact(event.error));
        return this.#offer(agent);
    }
  }

  #offer({ prompts: [prompt], send }: Agent): void {
    if (!prompt) return;
    const { key, pane: { host, document, paneId }, message: { text, selection } } = prompt;
    send({
      type: "prompt",
      key,
      text,
      selection,
      name: document.name,
      asker: { host, doc_id: document.id, pane_id: paneId },
    });
  }

  #finish(agent: Agent, prompt: Prompt, outcome: PromptOutcome, text = "", error?: string): void {
    agent.prompts.splice(agent.prompts.indexOf(prompt), 1);
    prompt.pane.send({
      type: "agent_message",
      kind: "final",
      text,
      promptId: prompt.promptId,
      outcome,
      error,
    });
  }

  #detach(agent: Agent): void {
    if (this.#agents.get(agent.id) !== agent) return;
    this.#agents.delete(agent.id);
    for (const prompt of [...agent.prompts]) {
      this.#finish(agent, prompt, "failed", "", "Pi disconnected before it finished.");
    }
    this.#changed();
  }
}

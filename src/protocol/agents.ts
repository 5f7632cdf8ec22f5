import type { Host } from "./hosts.ts";

/** A Pi process that takes prompts from panes. */
export interface AgentSummary {
  id: string;
  /** Its working folder's name. */
  label: string;
  model?: string;
}

/** The window that a prompt came from. */
export interface Asker {
  host: Host;
  doc_id: string;
  pane_id: string;
}

/** A line of `GET /agent`. The next prompt comes only after the last one's `final`. */
export type AgentOrder =
  | { type: "attached" }
  | { type: "prompt"; key: string; text: string; name: string; selection?: string; asker: Asker }
  | { type: "stop"; key: string };

export type PromptOutcome = "done" | "stopped" | "failed";

/** What an agent reports to `POST /agent`, in order. */
export type AgentEvent =
  | { type: "model"; model?: string }
  | { type: "started"; key: string }
  | { type: "delta"; key: string; text: string }
  | {
    type: "tool";
    key: string;
    callId: string;
    tool: string;
    status: "start" | "end" | "error";
    summary?: string;
  }
  | { type: "final"; key: string; text: string; outcome: PromptOutcome; error?: string };

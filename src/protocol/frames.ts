import * as z from "zod";
import type { AgentSummary, PromptOutcome } from "./agents.ts";
import type { HistoryEntrySummary } from "./history_entry.ts";
import { HOSTS } from "./hosts.ts";
import { type Mode, MODES } from "./modes.ts";

const callId = z.string().max(100);

const paneDocument = z.object({
  /** A hash made in the pane; null while the document is unsaved. */
  id: z.string().min(1).max(500).nullable(),
  name: z.string().max(1000),
  source: z.string().max(4000).optional(),
  path: z.string().max(4000).nullish(),
});

const hello = z.object({
  type: z.literal("hello"),
  protocolVersion: z.number(),
  host: z.enum(HOSTS),
  paneId: z.string().min(1).max(200),
  clientName: z.string().max(200).optional(),
  document: paneDocument,
  ops: z.array(z.unknown()).max(10_000).optional(),
  catalogVersion: z.coerce.string().max(100).nullish(),
  /** The pane has a user interface for agents, modes, approvals and activity, and wants their frames. */
  interactive: z.boolean().optional(),
});

const userMessage = z.object({
  type: z.literal("user_message"),
  text: z.string(),
  promptId: callId.optional(),
  agentId: z.string().optional(),
  selection: z.string().max(1000).optional(),
});

const toolResult = z.object({
  type: z.literal("tool_result"),
  id: callId,
  ok: z.boolean(),
  details: z.unknown().optional(),
  text: z.string().optional(),
  error: z.string().optional(),
  code: z.string().max(100).optional(),
  hostCode: z.string().max(100).optional(),
  step: z.int().optional(),
  syncs: z.int().min(0).optional(),
  /** After a failed write: the document is as it was, so the checkpoint is not needed. */
  unchanged: z.boolean().optional(),
});

const checkpoint = z.object({
  type: z.literal("checkpoint"),
  id: callId,
  snapshot: z.unknown(),
  /** Counts from 0 within the call. Sending a part again replaces it. */
  part: z.int().min(0).optional(),
  summary: z.string().max(1000).optional(),
});

export const paneFrame = z.discriminatedUnion("type", [
  hello,
  toolResult,
  checkpoint,
  z.object({
    type: z.literal("pane_state"),
    focused: z.boolean().optional(),
    visible: z.boolean().optional(),
  }),
  z.object({ type: z.literal("document_changed"), document: paneDocument }),
  z.object({ type: z.literal("file_chunk"), id: callId, base64: z.string() }),
  z.object({ type: z.literal("progress"), id: callId, done: z.number(), total: z.number() }),
  z.object({ type: z.literal("approval"), id: callId, approved: z.boolean() }),
  userMessage,
  z.object({ type: z.literal("stop_prompt"), promptId: callId.optional() }),
  z.object({ type: z.literal("set_mode"), mode: z.enum(MODES) }),
  z.object({ type: z.literal("get_change"), snapshotId: callId }),
  z.object({ type: z.literal("undo"), snapshotId: callId, force: z.boolean().optional() }),
  z.object({ type: z.literal("ping"), ts: z.union([z.number(), z.string().max(100)]).nullish() }),
  z.object({ type: z.literal("status"), model: z.string().optional(), provider: z.string().optional() }),
]);

export type PaneFrame = z.infer<typeof paneFrame>;
export type PaneDocument = z.infer<typeof paneDocument>;
export type Hello = z.infer<typeof hello>;
export type ToolResult = z.infer<typeof toolResult>;
export type UserMessage = z.infer<typeof userMessage>;
export type Checkpoint = z.infer<typeof checkpoint>;

/** The frames that belong to one call. */
export type CallFrame = Extract<PaneFrame, { id: string }>;

export interface Welcome {
  type: "welcome";
  protocolVersion: number;
  serverName: string;
  serverVersion: string;
  capabilities?: readonly string[];
  /** A pane of another build reloads itself. */
  addinBuild?: string;
  /** Only when it is time to renew. */
  certificateDaysLeft?: number;
}

export interface ToolCall {
  type: "tool_call";
  id: string;
  tool: string;
  args: Record<string, unknown>;
  documentId?: string;
  /** Milliseconds since 1970. */
  deadline: number;
}

/** Answered with `approval`, or withdrawn with `cancel`. Long arguments are abridged. */
export interface ApprovalRequest {
  type: "approval_request";
  id: string;
  client: string;
  steps: { op: string; args: Record<string, unknown> }[];
  note?: string;
}

export interface AgentMessage {
  type: "agent_message";
  /** `final` has the whole reply. */
  kind: "delta" | "final";
  text: string;
  promptId: string;
  outcome?: PromptOutcome;
  error?: string;
}

export interface ToolActivity {
  type: "tool_activity";
  tool: string;
  status: "start" | "end" | "error";
  summary?: string;
  callId: string;
  promptId: string;
}

export type BridgeFrame =
  | ApprovalRequest
  | AgentMessage
  | ToolActivity
  | { type: "prompt_started"; promptId: string }
  | { type: "agents"; agents: AgentSummary[] }
  | { type: "mode"; mode: Mode; bridgeReadOnly: boolean }
  /** Newest first. */
  | { type: "activity"; entries: HistoryEntrySummary[] }
  /** Without `entry`, it has been forgotten. */
  | { type: "activity_changed"; snapshotId: string; entry?: HistoryEntrySummary }
  | { type: "change"; snapshotId: string; snapshots: unknown; complete: boolean }
  | { type: "undo_result"; snapshotId: string; data?: unknown; code?: string; error?: string }
  | Welcome
  | ToolCall
  /** Bulk input, sent in order before its `tool_call`. */
  | { type: "attachment"; id: string; data: unknown }
  | { type: "checkpoint_stored"; id: string }
  | { type: "cancel"; id: string }
  | { type: "pong"; ts: unknown }
  | { type: "error"; code: string; message: string; promptId?: string };

/** WebSocket close codes. */
export const CLOSE = { shutdown: 1000, refused: 4000, replaced: 4001 } as const;

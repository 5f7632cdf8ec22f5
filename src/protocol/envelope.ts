import type { Asker } from "./agents.ts";
import type { ErrorCode } from "./errors.ts";
import type { App, Host } from "./hosts.ts";

/** The type of replies that stream: one JSON value a line. */
export const NDJSON = "application/x-ndjson";

/** The body of `POST /call`. */
export interface CallRequest {
  app: string;
  op: string;
  args?: Record<string, unknown>;
  timeout_ms?: number;
  request_id?: string;
  /** Who is calling, as shown in the history and the log. */
  client?: string;
  /** The caller is a language model: it gets smaller pages and `text`. */
  for_model?: boolean;
  /** The window that a prompt came from. It stands in for the focus, if the call is for its host. */
  asker?: Asker;
}

interface Outcome {
  operation: string | null;
  resource_id: string | null;
  warning?: string;
  cached?: true;
  /** The history entry that takes this call's change back. */
  snapshot_id?: string;
}

/** What a model is shown. */
export interface ModelView {
  text: string;
  /** Whether `text` is something other than `data` as JSON. */
  rendered: boolean;
  image?: { data: string; mimeType: string };
}

export interface Success extends Outcome {
  ok: true;
  message: string;
  data: unknown;
  result?: unknown;
  stats: { syncs: number; duration_ms: number };
  model?: ModelView;
}

export interface Failure extends Outcome {
  ok: false;
  error: string;
  error_code: ErrorCode;
  trace: string[];
  host_code?: string;
  step?: number;
}

export type Envelope = Success | Failure;

export interface Progress {
  done: number;
  total: number;
}

export interface DocumentSummary {
  id: string;
  name: string;
  host: Host;
  focused: boolean;
  windows: number;
}

export interface PaneHealth {
  host: Host;
  ops: string[];
  catalogVersion: string | null;
  opsIgnoredCount: number;
  document?: { id: string; name: string };
  focused?: boolean;
  windows?: number;
}

export interface Health {
  ok: true;
  service: string;
  serverVersion: string;
  protocolVersion: number;
  catalogVersion: string;
  httpsPort: number;
  capabilities?: readonly string[];
  readOnly: boolean;
  allowScripts: boolean;
  /** Differs after every restart. */
  instance: string;
  panes: PaneHealth[];
  /** The answer to `?challenge=`. */
  proof?: string;
  /** Whether `?key=` is the pane key. */
  keyAccepted?: boolean;
}

/** A line of `GET /events`: the whole state, sent at once and after every change. */
export interface BridgeState {
  documents: DocumentSummary[];
  /** The operations that can run now. */
  ops: string[];
}

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  [keyword: string]: unknown;
}

/** An entry of `GET /ops`. */
export interface OperationInfo {
  id: string;
  app: App;
  op: string;
  summary: string;
  details?: string;
  read_only: boolean;
  destructive: boolean;
  /** Requirement sets, as `ExcelApi 1.7`. */
  needs: string[];
  deprecated?: string;
  args: JsonSchema;
  /** `args` as listed to models: portable, and without the rarely used ones. */
  tool_args: JsonSchema;
  data: JsonSchema;
  example: Record<string, unknown>;
}

export interface CatalogInfo {
  catalogVersion: string;
  ops: OperationInfo[];
}

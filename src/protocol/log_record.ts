import type { ErrorCode } from "./errors.ts";

export const LOG_FILE = "oplog.jsonl";

/** A line of the operation log. It never holds arguments, content, names or paths. */
export interface LogRecord {
  at: string;
  client: string;
  operation: string | null;
  resource_id: string | null;
  ok: boolean;
  error_code?: ErrorCode;
  syncs: number;
  duration_ms: number;
  snapshot_id?: string;
}

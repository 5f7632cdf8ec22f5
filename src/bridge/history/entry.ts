import * as z from "zod";
import type { HistoryEntrySummary } from "../../protocol/history_entry.ts";

/** The stored format. Changing it takes a new number and a tested migration: see docs/undo.md. */
export const HISTORY_FORMAT = 1;

export const storedEntry = z.object({
  format: z.literal(HISTORY_FORMAT),
  id: z.string().regex(/^snap[0-9a-f]+$/),
  docId: z.string(),
  /** Orders entries even if the clock moves. */
  sequence: z.int(),
  at: z.iso.datetime(),
  operation: z.string(),
  client: z.string(),
  requestId: z.string().optional(),
  summary: z.string(),
  /** `unknown` until the pane says how the write ended. */
  state: z.enum(["applied", "restored", "unknown"]),
  restores: z.string().optional(),
  partBytes: z.array(z.int()),
});

export type Entry = z.infer<typeof storedEntry>;

export function summaryOf(
  { id, at, operation, client, summary, state, restores }: Entry,
): HistoryEntrySummary {
  return { snapshot_id: id, at, operation, client, summary, state, restores };
}

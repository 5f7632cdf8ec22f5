import * as z from "zod";

export const historyEntry = z.object({
  snapshot_id: z.string(),
  at: z.string(),
  operation: z.string(),
  client: z.string(),
  summary: z.string(),
  state: z.enum(["applied", "restored", "unknown"]),
  /** For a restore: the entry it took back. */
  restores: z.string().optional(),
});

export type HistoryEntrySummary = z.infer<typeof historyEntry>;

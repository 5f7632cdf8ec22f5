import * as z from "zod";
import { historyEntry } from "../protocol/history_entry.ts";
import { defineOperation } from "./define.ts";

/** What the bridge asks of the pane for a restore. The entry's parts come as attachments. */
export type RestoreRequest = { action: "restore"; force?: boolean };

/** One definition, under each host's name for it. */
export const historyOperation = defineOperation({
  summary: "Undo: list this document's changes, or restore what one replaced (default: the latest).",
  details: "Every write is listed, newest first, whichever client made it. Restoring again and again walks " +
    "back through them. A restore is listed too, and restoring it by its id redoes the change. If the content " +
    "has been edited since, restoring gives stale_content unless forced. delete and clear only forget entries. " +
    "Restoring a whole-file backup leaves the open document alone and writes a copy of it as it was.",
  effect: "write",
  onlyReads: ({ action }) => action === "list",
  runsIn: "both",
  args: z.object({
    action: z.enum(["list", "restore", "delete", "clear"]).default("list"),
    snapshot_id: z.string().min(1).optional(),
    force: z.boolean().optional().describe("Restore over later edits."),
    path: z.string().min(1).optional().describe("Where a backup's copy goes; default: a temporary folder."),
    limit: z.int().min(1).optional().describe("How many entries to list; default 50."),
  }),
  rare: ["path", "limit"],
  data: z.object({
    entries: z.array(historyEntry).optional(),
    total: z.int().optional(),
    restored: historyEntry.optional(),
    /** For a change that only a backup could take back: the files written, in the order they were taken. */
    copies: z.array(z.string()).optional(),
    note: z.string().optional(),
    deleted: z.int().optional(),
  }),
  example: { action: "restore" },
});

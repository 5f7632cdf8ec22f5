import * as z from "zod";

/** One piece of a whole-file backup. Stored in the history: see docs/undo.md before changing it. */
export const backupSnapshot = z.object({
  kind: z.literal("backup"),
  /** What the backup was taken for, such as `deleting Sheet1!2:3`. */
  subject: z.string(),
  /** Where in the file the piece starts; 0 begins a backup. */
  offset: z.int(),
  fileBytes: z.int(),
  base64: z.string(),
});

export type BackupSnapshot = z.infer<typeof backupSnapshot>;

export const BACKUP_ALONE =
  "Only a backup of the whole file can take it back, so it cannot share a batch. Call it by itself.";

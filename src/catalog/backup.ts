/** One piece of a whole-file backup. Stored in the history: see docs/undo.md before changing it. */
export interface BackupSnapshot {
  kind: "backup";
  /** What the backup was taken for, such as `deleting Sheet1!2:3`. */
  subject: string;
  /** Where in the file the piece starts; 0 begins a backup. */
  offset: number;
  fileBytes: number;
  base64: string;
}

export const BACKUP_ALONE =
  "Only a backup of the whole file can take it back, so it cannot share a batch. Call it by itself.";

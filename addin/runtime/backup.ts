import { BACKUP_ALONE, type BackupSnapshot } from "../../src/catalog/backup.ts";
import { BridgeError } from "../../src/protocol/errors.ts";
import { toBase64 } from "./base64.ts";
import { fileSlices } from "./document_file.ts";
import { hostCodeOf, isCellEditing, toBridgeError } from "./office_errors.ts";
import type { Reversal, Run } from "./run.ts";

/** Backups whose change Office refused outright, so that a rollback has nothing to do. */
const unneeded = new WeakSet<BackupSnapshot>();

/** After any other failure, such as a general one or a timeout, the change may have been made all the same. */
const REFUSAL = /^(AccessDenied|Invalid|Item|Unsupported|ApiNot|InactiveWorkbook)|Conflict$/;

async function takeBackup(run: Run, subject: string): Promise<BackupSnapshot[]> {
  const pieces: BackupSnapshot[] = [];
  let fileBytes = 0;
  for await (const slice of fileSlices(run, "native")) {
    pieces.push({ kind: "backup", subject, offset: fileBytes, fileBytes: 0, base64: toBase64(slice) });
    fileBytes += slice.length;
  }
  return pieces.map((piece) => ({ ...piece, fileBytes }));
}

/**
 * The checkpoint of a write that has no exact inverse. `command`, if given, queues the write as one command,
 * which Office carries out or refuses whole, and `readBack` queues what follows it in the same round trip.
 * Resolves with what the result should tell the caller.
 */
export async function backUp(
  run: Run,
  subject: string,
  force?: boolean,
  command?: () => void,
  readBack?: () => void,
): Promise<string> {
  if (run.amongSteps) throw new BridgeError("invalid_argument", BACKUP_ALONE);
  let why = "It gave an empty file.";
  const pieces = await takeBackup(run, subject).catch((error) => {
    if (hostCodeOf(error) === undefined || isCellEditing(error)) throw error;
    why = toBridgeError(error).message;
    return [];
  });
  if (pieces.length === 0 && !force) {
    throw new BridgeError(
      "unsupported",
      `Only a backup of the whole file could take back ${subject}, and Office gave none. ${why} ` +
        "Pass force to go on without one.",
    );
  }
  await run.checkpoint(pieces);
  if (command) {
    command();
    if (readBack) run.context.trace("changed");
    readBack?.();
    await run.flush().catch((error) => {
      const stoppedAtCommand = !readBack ||
        (error as Partial<OfficeExtension.Error>).traceMessages?.length === 0;
      if (stoppedAtCommand && REFUSAL.test(hostCodeOf(error) ?? "")) {
        pieces.forEach((piece) => unneeded.add(piece));
      }
      throw error;
    });
  }
  return pieces.length === 0
    ? "No backup could be made, so this cannot be taken back."
    : "The whole file was backed up first. Restoring this change gives a copy, not an undo in place.";
}

/** `backUp`, with what is read in the command's round trip. `queueRead`'s result gives that once it has come. */
export async function backUpAndRead<Value>(
  run: Run,
  subject: string,
  force: boolean | undefined,
  command: () => void,
  queueRead: () => () => Value,
): Promise<[backup: string, value: Value]> {
  let read!: () => Value;
  const backup = await backUp(run, subject, force, command, () => void (read = queueRead()));
  return [backup, read()];
}

/** The bridge turns a backup into a copy itself, so only a rollback comes here. */
export const backupReversal: Reversal<BackupSnapshot> = {
  overlaps: () => true,
  describe: ([first]) => `whole-file backup before ${first!.subject}`,
  compare: () => [],
  reveal: () => Promise.resolve(),
  restore: (piece) =>
    unneeded.has(piece)
      ? Promise.resolve()
      : Promise.reject(new BridgeError("host_operation", "its backup can only be restored as a copy.")),
};

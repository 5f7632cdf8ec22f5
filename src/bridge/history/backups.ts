import { Buffer } from "node:buffer";
import { join } from "node:path";
import { backupSnapshot } from "../../catalog/backup.ts";
import { BridgeError, UNCHANGED } from "../../protocol/errors.ts";
import type { Call } from "../call.ts";
import { writeUserFile } from "../user_files.ts";

export const ONLY_A_COPY =
  "Office cannot load a backup in place, so the open document still has that change. " +
  "The copy is the whole file as it was just before: open it to go back, or to take what was lost.";

export function holdsBackup(partJson: string): boolean {
  return partJson.includes('"kind":"backup"');
}

/** Takes the whole-file backups, each as its pieces, out of an entry's parts. The rest is the pane's to restore. */
export function splitBackups(stored: string[]): { parts: string[]; backups: Buffer[][] } {
  const backups: { missing: number; pieces: Buffer[] }[] = [];
  const parts = stored.flatMap((json) => {
    if (!holdsBackup(json)) return json;
    const others = [JSON.parse(json)].flat().filter((snapshot) => {
      const { offset, fileBytes, base64 } = backupSnapshot.safeParse(snapshot).data ?? {};
      if (base64 === undefined) return true;
      if (offset === 0 || backups.length === 0) backups.push({ missing: fileBytes!, pieces: [] });
      const [backup, piece] = [backups.at(-1)!, Buffer.from(base64, "base64")];
      backup.pieces.push(piece);
      backup.missing -= piece.length;
    });
    return others.length > 0 ? JSON.stringify(others) : [];
  });
  if (backups.some(({ missing }) => missing !== 0)) {
    throw new BridgeError(
      "target_not_found",
      `That backup was never completed, so its change never began. ${UNCHANGED} Delete the entry.`,
    );
  }
  return { parts, backups: backups.map(({ pieces }) => pieces) };
}

/** Writes each backup as a file: the first at `path` if that is given, the others in a private temporary folder. */
export async function writeCopies(call: Call, backups: Buffer[][], path?: string): Promise<string[]> {
  if (path !== undefined && backups.length === 0) {
    throw new BridgeError("invalid_argument", `That entry holds no backup. ${UNCHANGED} Leave out path.`);
  }
  const { document } = call.target!;
  const { extension } = document;
  const stem = document.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N} _-]/gu, "_").slice(0, 50);
  const copies: string[] = [];
  for (const pieces of backups) {
    const copy = copies.length === 0 && path ||
      join(await Deno.makeTempDir({ prefix: "office-bridge-copy-" }), `${stem} (before)${extension}`);
    await writeUserFile(
      copy,
      { extensions: [extension], home: call.bridge.options.home.folder },
      async (write) => {
        for (const piece of pieces) await write(piece);
      },
    );
    copies.push(copy);
  }
  return copies;
}

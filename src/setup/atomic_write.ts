import { randomHex } from "../protocol/hex.ts";

export const PARTIAL_SUFFIX = ".partial";

export function partialPathOf(path: string): string {
  return `${path}.${randomHex(8)}${PARTIAL_SUFFIX}`;
}

export interface Replacement {
  mode?: number;
  partial?: string;
  /** Runs just before the file is put in place, and may throw to prevent that. */
  confirm?(): void;
}

/** Runs `fill` on a temporary file beside `path`, then puts it in place, so `path` is never half written. */
export async function replaceFile(
  path: string,
  fill: (write: (bytes: Uint8Array) => Promise<void>) => Promise<void>,
  { mode = 0o600, partial = partialPathOf(path), confirm }: Replacement = {},
): Promise<void> {
  const file = await Deno.open(partial, { createNew: true, write: true, mode });
  try {
    try {
      await fill(async (bytes) => {
        for (let written = 0; written < bytes.length;) written += await file.write(bytes.subarray(written));
      });
      await file.syncData();
    } finally {
      file.close();
    }
    confirm?.();
    Deno.renameSync(partial, path);
  } catch (error) {
    await Deno.remove(partial);
    throw error;
  }
}

export function replaceTextFile(path: string, text: string, mode?: number): Promise<void> {
  return replaceFile(path, (write) => write(new TextEncoder().encode(text)), { mode });
}

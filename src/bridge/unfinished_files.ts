import { existsSync } from "node:fs";
import { join } from "node:path";
import { randomHex } from "../protocol/hex.ts";
import { PARTIAL_SUFFIX } from "../setup/atomic_write.ts";

// A file for a user is written under a temporary name in their own folder. A note in the home lets the next
// start remove one that a killed bridge left there.
const NOTE = /^writing-[0-9a-f]+$/;

/** Other commands write in the home too, and may be doing so now. */
const OWN_PARTIAL = /^(documents|modes|serve)\.json\..*\.partial$/;

/** Notes a temporary file before it is made. The result forgets it. */
export function noteUnfinished(home: string, partial: string): () => void {
  const note = join(home, `writing-${randomHex(8)}`);
  try {
    Deno.writeTextFileSync(note, partial, { mode: 0o600 });
  } catch {
    // With the home's disk full, an export to another may be the user's way out.
  }
  return () => void (existsSync(note) && Deno.removeSync(note));
}

export function removeUnfinished(home: string): void {
  for (const { name } of Deno.readDirSync(home)) {
    const path = join(home, name);
    if (NOTE.test(name)) {
      const partial = Deno.readTextFileSync(path);
      try {
        if (partial.endsWith(PARTIAL_SUFFIX)) Deno.removeSync(partial);
      } catch {
        // It was never made, or its drive is gone.
      }
    } else if (!OWN_PARTIAL.test(name)) continue;
    Deno.removeSync(path);
  }
}

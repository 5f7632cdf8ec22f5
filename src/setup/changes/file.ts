import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { replaceTextFile } from "../atomic_write.ts";
import { readIfPresent, removeIfPresent } from "../settings.ts";
import type { Change, Trace } from "./change.ts";

export function fileChange(path: string, content: string): Change {
  let madeFolder: string | undefined;
  for (let folder = dirname(path); !existsSync(folder); folder = dirname(folder)) madeFolder = folder;
  return {
    trace: { kind: "file", path, madeFolder },
    place: path,
    holds: () => Promise.resolve(readIfPresent(path) === content),
    async apply() {
      await Deno.mkdir(dirname(path), { recursive: true });
      await replaceTextFile(path, content);
    },
  };
}

export async function removeFile({ path, madeFolder }: Extract<Trace, { kind: "file" }>): Promise<void> {
  await removeIfPresent(path);
  // A folder that has since been given something else stays.
  for (let folder = dirname(path); madeFolder && folder.startsWith(madeFolder); folder = dirname(folder)) {
    await Deno.remove(folder).catch(() => {});
  }
}

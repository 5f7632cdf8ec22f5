import { runCommand, tryCommand } from "../system_command.ts";
import type { Change, Trace } from "./change.ts";

const OFFICE = "HKCU\\SOFTWARE\\Microsoft\\Office\\16.0";
export const DEVELOPER_KEY = `${OFFICE}\\Wef\\Developer`;
export const RUN_KEY = "HKCU\\SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\Run";
const RIBBON_CACHE_KEY = `${OFFICE}\\Common\\CustomUIValidationCache`;

export function registryChange(key: string, name: string, data: string): Change {
  return {
    trace: { kind: "registry", key, name },
    place: `${key}\\${name}`,
    // `reg` prints in the console's code page, which garbles accents, so it is left to compare the data itself.
    async holds() {
      const { success, output } = await tryCommand("reg", "query", key, "/f", data, "/d", "/e");
      return success && output.includes(name);
    },
    apply: () => runCommand("reg", "add", key, "/v", name, "/t", "REG_SZ", "/d", data, "/f"),
  };
}

async function deleteIfPresent(...place: string[]): Promise<void> {
  if ((await tryCommand("reg", "query", ...place)).success) await runCommand("reg", "delete", ...place, "/f");
}

export async function removeRegistryValue(
  { key, name }: Extract<Trace, { kind: "registry" }>,
): Promise<void> {
  await deleteIfPresent(key, "/v", name);
  if (key !== DEVELOPER_KEY) return;
  // Office keeps these for a sideloaded add-in, and would go on showing its button.
  await deleteIfPresent(`${key}\\${name}`);
  const { output } = await tryCommand("reg", "query", RIBBON_CACHE_KEY);
  for (const [, cached] of output.matchAll(/^ {4}(.+?) {4}REG_/gm)) {
    if (cached!.toLowerCase().startsWith(name)) await deleteIfPresent(RIBBON_CACHE_KEY, "/v", cached!);
  }
}

import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { replaceTextFile } from "./atomic_write.ts";
import { setting } from "./settings.ts";

/** What the extension knows of the program that installed it. Pi's own flag and variables come first. */
export interface PiInstallation {
  /** Runs office-bridge, so that the extension can start a bridge. */
  command?: string[];
  home: string;
  port?: number;
}

export function piExtensionPath(): string {
  const folder = setting("PI_CODING_AGENT_DIR")?.replace(/^~(?=$|[\\/])/, homedir()) ??
    join(homedir(), ".pi", "agent");
  return join(folder, "extensions", "office-bridge.js");
}

export async function writePiExtension(
  path: string,
  bundle: string,
  installation: PiInstallation,
): Promise<void> {
  await Deno.mkdir(dirname(path), { recursive: true });
  const header = `// Written by office-bridge.\nconst OFFICE_BRIDGE_INSTALLATION = ${
    JSON.stringify(installation)
  };\n`;
  await replaceTextFile(path, header + bundle);
}

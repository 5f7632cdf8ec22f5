import { homedir } from "node:os";
import { join } from "node:path";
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

export function piExtensionSource(bundle: string, installation: PiInstallation): string {
  return `// Written by office-bridge.\nconst OFFICE_BRIDGE_INSTALLATION = ${
    JSON.stringify(installation)
  };\n${bundle}`;
}

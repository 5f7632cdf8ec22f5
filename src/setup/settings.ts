import envPaths from "env-paths";
import { promises as files, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { BridgeError } from "../protocol/errors.ts";
import { quote } from "../protocol/text.ts";
import { DEFAULT_PORT } from "../protocol/version.ts";

/** An empty variable counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function homeFolder(): string {
  return resolve(setting("OFFICE_BRIDGE_HOME") ?? envPaths("office-bridge", { suffix: "" }).data);
}

export function parsePort(given: string | number, source: string): number {
  const port = Number(given);
  if (Number.isInteger(port) && port >= 1 && port <= 65_535) return port;
  throw new BridgeError(
    "invalid_argument",
    `${source} must be a port from 1 to 65535, not ${quote(`${given}`)}.`,
  );
}

export function bridgePort(): number {
  return parsePort(setting("PI_OFFICE_BRIDGE_PORT") ?? DEFAULT_PORT, "PI_OFFICE_BRIDGE_PORT");
}

export function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === "ENOENT";
}

export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export function removeIfPresent(path: string): Promise<void> {
  return files.rm(path, { recursive: true, force: true });
}

export function storedPaneKey(home: string): string | undefined {
  return readIfPresent(join(home, "pane-key"))?.trim() || undefined;
}

/** Undefined until a bridge has run with this home. */
export function storedToken(home: string): string | undefined {
  return setting("OFFICE_BRIDGE_TOKEN") ?? (readIfPresent(join(home, "token"))?.trim() || undefined);
}

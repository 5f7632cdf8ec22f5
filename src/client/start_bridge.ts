import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { setTimeout as pause } from "node:timers/promises";
import { homeFolder } from "../setup/settings.ts";
import { Channel } from "./channel.ts";
import { ConnectionError } from "./errors.ts";

const START_TIMEOUT_MS = 20_000;
const POLL_MS = 40;

async function answers(port: number): Promise<boolean> {
  const channel = new Channel(port);
  try {
    await channel.identify();
    return true;
  } catch (error) {
    if (error instanceof ConnectionError && error.reason === "down") return false;
    throw error;
  } finally {
    channel.close();
  }
}

/**
 * Starts a bridge that outlives this process, with the options of the last `serve`. When several clients do
 * this at once, one bridge gets the port, the others exit, and every client finds that one.
 */
export async function startBridge(
  [program, ...args]: string[],
  port: number,
  home = homeFolder(),
): Promise<void> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const outputPath = join(home, "bridge.log");
  const output = openSync(outputPath, "w", 0o600);
  const child = spawn(program!, [...args, "serve", "--resume", "--port", String(port)], {
    // Windows could not delete the caller's folder while the bridge ran in it.
    cwd: homedir(),
    detached: true,
    env: { ...process.env, OFFICE_BRIDGE_HOME: home },
    stdio: ["ignore", "ignore", output],
    windowsHide: true,
  });
  closeSync(output);
  child.unref();
  let failure: string | undefined;
  child.on("error", ({ message }) => failure = message);
  child.on("exit", () => failure = readFileSync(outputPath, "utf8").trim());

  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await pause(POLL_MS)) {
    const failed = failure;
    if (await answers(port)) return;
    if (failed !== undefined) throw new Error(`The bridge could not be started. ${failed}`);
  }
  throw new Error("The bridge did not start in time. Run office-bridge serve to see why.");
}

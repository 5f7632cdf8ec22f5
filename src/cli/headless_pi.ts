import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { embedded } from "../server/embedded.ts";
import { replaceTextFile } from "../setup/atomic_write.ts";
import { piExtensionSource } from "../setup/pi_installation.ts";
import type { ServeFlags } from "../setup/serve_flags.ts";
import { setting } from "../setup/settings.ts";
import { printError } from "./output.ts";

const FIRST_RESTART_MS = 500;
const LONGEST_RESTART_MS = 60_000;

/** Keeps a Pi running for pane chat. It exits when its input closes, and so never outlives the bridge. */
export async function runHeadlessPi(home: string, { port, piTools, piPath }: ServeFlags): Promise<void> {
  const extension = join(home, "pi-extension.js");
  await replaceTextFile(extension, piExtensionSource(embedded().piExtension, { home }));
  // Other extensions stay out: they may bring a shell of their own, or a second copy of this one.
  const args = [
    "--mode",
    "rpc",
    "--no-session",
    "--no-extensions",
    "-e",
    extension,
    "--office-bridge-port",
    String(port),
  ];
  const command = new Deno.Command(setting("OFFICE_BRIDGE_PI") ?? "pi", {
    args: piTools ? args : [...args, "--no-builtin-tools"],
    env: piPath ? { PATH: piPath } : {},
    stdin: "piped",
    stdout: "null",
  });

  for (let restartMs = FIRST_RESTART_MS;; restartMs = Math.min(2 * restartMs, LONGEST_RESTART_MS)) {
    const startedAt = Date.now();
    let child: Deno.ChildProcess;
    try {
      child = command.spawn();
    } catch {
      return printError(
        "Pi could not be started, so panes have nobody to chat with. Install it, or set OFFICE_BRIDGE_PI to its path.",
      );
    }
    const { code } = await child.status;
    await child.stdin.close().catch(() => {});
    if (Date.now() - startedAt > LONGEST_RESTART_MS) restartMs = FIRST_RESTART_MS;
    printError(`Pi exited with code ${code}, and will be started again.`);
    await pause(restartMs);
  }
}

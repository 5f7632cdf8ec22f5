import { BridgeError } from "../protocol/errors.ts";
import { embedded } from "../server/embedded.ts";
import { httpsPortOf, lastServeFlags, storedServeFlags } from "../setup/serve_flags.ts";
import { bridgePort, homeFolder, setting } from "../setup/settings.ts";
import type { Installation } from "../setup/steps.ts";

export function thisInstallation(port = bridgePort()): Installation {
  const home = homeFolder();
  return { home, port, httpsPort: httpsPortOf(lastServeFlags(home, port)), piBundle: embedded().piExtension };
}

/** The port that was last set up or served, unless the environment names one. */
export function installedPort(): number | undefined {
  return setting("PI_OFFICE_BRIDGE_PORT") ? undefined : storedServeFlags(homeFolder()).port;
}

/** Enter means yes. */
export function agrees(question: string, yes: boolean | undefined): boolean {
  if (yes) return true;
  if (!Deno.stdin.isTerminal()) {
    throw new BridgeError(
      "invalid_argument",
      "There is no terminal to ask in, so nothing was changed. Pass --yes to go ahead.",
    );
  }
  return /^(y(es)?)?$/i.test(prompt(`${question} [Y/n]`)?.trim() ?? "n");
}

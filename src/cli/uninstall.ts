import { join } from "node:path";
import { messageOf } from "../protocol/errors.ts";
import { LOG_FILE } from "../protocol/log_record.ts";
import { inert } from "../protocol/text.ts";
import { Ledger, LEDGER_FILE } from "../setup/ledger.ts";
import { removeIfPresent } from "../setup/settings.ts";
import { stopIfRunning } from "./bridge_commands.ts";
import { agrees, installedPort, thisInstallation } from "./installation.ts";
import { bold, print, printError } from "./output.ts";

// By name, because the home may be a folder that holds other things too.
const WORKING_FILES = [
  "token",
  "pane-key",
  "certificates",
  "certificates-next",
  "serve.json",
  "bridge.log",
  "pi-extension.js",
]
  .concat(LOG_FILE, `${LOG_FILE}.1`, LEDGER_FILE);

/** The history is of no use without the ids that tie it to documents. */
const KEPT_FILES = ["history", "documents.json", "modes.json"];

export async function uninstall(
  flags: { port?: number; dryRun?: boolean; yes?: boolean; purge?: boolean },
): Promise<void> {
  const { home, port } = thisInstallation(flags.port ?? installedPort());
  const ledger = new Ledger(home);
  const entries = ledger.entries.toReversed();
  print(bold("Uninstall stops the bridge and removes office-bridge from:"));
  for (const { place } of entries) print(`- ${inert(place)}`);
  print(
    `- ${inert(home)}, ${flags.purge ? "with the history" : "but keeps the history (--purge removes it)"}`,
  );
  if (flags.dryRun || !agrees("\nGo ahead?", flags.yes)) return print("\nNothing was changed.");

  // A port that is not our bridge's is no reason to leave everything else in place.
  await stopIfRunning(port).catch((error) => printError(inert(messageOf(error))));
  for (const entry of entries) {
    await ledger.takeBack(entry).catch((error) =>
      printError(inert(`FAILED  ${entry.place}: ${messageOf(error)}`))
    );
  }
  if (ledger.entries.length > 0) {
    throw new Error("Uninstall is not complete. Run it again once that is put right.");
  }
  for (const name of [...WORKING_FILES, ...flags.purge ? KEPT_FILES : []]) {
    await removeIfPresent(join(home, name));
  }
  await Deno.remove(home).catch(() => {});
  print("\nDone. You can delete the office-bridge program.");
}

import type { Change } from "../setup/changes/change.ts";
import { Ledger } from "../setup/ledger.ts";
import { mcpChange, mcpClientTitle } from "../setup/mcp_clients.ts";
import { mcpServerEntry, piChange } from "../setup/steps.ts";
import { thisInstallation } from "./installation.ts";
import { print } from "./output.ts";

/** Makes the change even if it seems to hold, and records it as `setup` does. */
async function applyForUninstall(home: string, step: string, change: Change): Promise<void> {
  await Deno.mkdir(home, { recursive: true, mode: 0o700 });
  await new Ledger(home).apply(step, change);
}

export async function installMcp(client: string, flags: { port?: number; tools?: string }): Promise<void> {
  const { home, port } = thisInstallation(flags.port);
  const change = mcpChange(client, mcpServerEntry(home, port, flags.tools));
  await applyForUninstall(home, client.toLowerCase(), change);
  print(`Registered in ${change.place}\nRestart ${mcpClientTitle(client)} to use it.`);
}

export async function installPi(): Promise<void> {
  const installation = thisInstallation();
  const change = piChange(installation);
  await applyForUninstall(installation.home, "pi", change);
  print(`Wrote ${change.place}\nStart Pi, or type /reload in one that is running.`);
}

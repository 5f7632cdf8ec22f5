import { mcpChange, mcpClientTitle } from "../setup/mcp_clients.ts";
import { mcpServerEntry, piChange } from "../setup/steps.ts";
import { thisInstallation } from "./installation.ts";
import { print } from "./output.ts";

export async function installMcp(client: string, flags: { port?: number; tools?: string }): Promise<void> {
  const { home, port } = thisInstallation(flags.port);
  const change = mcpChange(client, mcpServerEntry(home, port, flags.tools));
  await change.apply();
  print(`Registered in ${change.place}\nRestart ${mcpClientTitle(client)} to use it.`);
}

export async function installPi(): Promise<void> {
  const change = piChange(thisInstallation());
  await change.apply();
  print(`Wrote ${change.place}\nStart Pi, or type /reload in one that is running.`);
}

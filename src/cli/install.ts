import { embedded } from "../server/embedded.ts";
import { registerMcpServer } from "../setup/mcp_clients.ts";
import { piExtensionPath, writePiExtension } from "../setup/pi_installation.ts";
import { ownCommand } from "../setup/runtime_flags.ts";
import { bridgePort, homeFolder, setting } from "../setup/settings.ts";
import { print } from "./output.ts";

export async function installMcp(client: string, flags: { port?: number; tools?: string }): Promise<void> {
  // A client started from the desktop has none of this shell's variables. The token is never written down.
  const port = flags.port ?? setting("PI_OFFICE_BRIDGE_PORT");
  const home = setting("OFFICE_BRIDGE_HOME") && homeFolder();
  const [command, ...args] = ownCommand();
  const { title, path } = await registerMcpServer(client, {
    command: command!,
    args: [
      ...args,
      "mcp",
      ...port ? ["--port", String(port)] : [],
      ...flags.tools ? ["--tools", flags.tools] : [],
    ],
    ...(home && { env: { OFFICE_BRIDGE_HOME: home } }),
  });
  print(`Registered with ${title} in ${path}\nRestart ${title} to use it.`);
}

export async function installPi(): Promise<void> {
  const path = piExtensionPath();
  await writePiExtension(path, embedded().piExtension, {
    command: ownCommand(),
    home: homeFolder(),
    port: bridgePort(),
  });
  print(`Wrote ${path}\nStart Pi, or type /reload in one that is running.`);
}

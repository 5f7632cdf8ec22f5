import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Change } from "./changes/change.ts";
import { fileChange } from "./changes/file.ts";
import { loginChange } from "./changes/login.ts";
import { sideloadChanges } from "./changes/sideload.ts";
import { trustChange } from "./changes/trust.ts";
import { foundMcpClients, mcpChange, type ServerEntry } from "./mcp_clients.ts";
import { piExtensionPath, piExtensionSource } from "./pi_installation.ts";
import { ownCommand } from "./runtime_flags.ts";
import { setting } from "./settings.ts";
import type { TlsFiles } from "./tls.ts";

export interface Installation {
  home: string;
  port: number;
  httpsPort: number;
  piBundle: string;
}

export interface Step {
  id: string;
  title: string;
  /** The user is asked about each of these. */
  offer?: "login" | "clients";
  changes: Change[];
}

/** A client started from the desktop has none of this shell's variables. The token is never written down. */
export function mcpServerEntry(home: string, port: number, tools?: string): ServerEntry {
  const [command, ...args] = ownCommand();
  return {
    command: command!,
    args: [...args, "mcp", "--port", String(port), ...tools ? ["--tools", tools] : []],
    ...(setting("OFFICE_BRIDGE_HOME") && { env: { OFFICE_BRIDGE_HOME: home } }),
  };
}

export function piChange({ home, port, piBundle }: Omit<Installation, "httpsPort">): Change {
  return fileChange(piExtensionPath(), piExtensionSource(piBundle, { command: ownCommand(), home, port }));
}

export function trustStep(folder: string, tls: TlsFiles): Step {
  return {
    id: "trust",
    title: "Trust the bridge's certificate, which is good only for localhost",
    changes: [trustChange(folder, tls)],
  };
}

export async function addinStep({ home, httpsPort }: Installation, paneKey: string): Promise<Step> {
  return {
    id: "addin",
    title: "Register the add-in",
    changes: await sideloadChanges(home, httpsPort, paneKey),
  };
}

export function offeredSteps(installation: Installation): Step[] {
  const { home, port } = installation;
  const start = [
    ...ownCommand(),
    "start",
    "--port",
    String(port),
    ...setting("OFFICE_BRIDGE_HOME") ? ["--home", home] : [],
  ];
  const hasPi = existsSync(dirname(dirname(piExtensionPath())));
  return [
    {
      id: "login",
      title: "Start the bridge when you log in",
      offer: "login",
      changes: [loginChange(start, port)],
    },
    ...hasPi
      ? [
        {
          id: "pi",
          title: "Install the extension for Pi",
          offer: "clients",
          changes: [piChange(installation)],
        } as Step,
      ]
      : [],
    ...foundMcpClients().map(({ name, title }): Step => ({
      id: name,
      title: `Register with ${title}`,
      offer: "clients",
      changes: [mcpChange(name, mcpServerEntry(home, port))],
    })),
  ];
}

/** A place that cannot be read counts as not done; carrying the step out then says why. */
export async function isDone({ changes }: Step): Promise<boolean> {
  try {
    for (const change of changes) if (!await change.holds()) return false;
    return true;
  } catch {
    return false;
  }
}

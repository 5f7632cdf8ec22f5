import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { BridgeError } from "../protocol/errors.ts";
import { didYouMean, quote } from "../protocol/text.ts";
import type { Change } from "./changes/change.ts";
import { type Edit, editSettings, readSetting } from "./json_settings.ts";
import { readIfPresent, setting } from "./settings.ts";

const SERVER_NAME = "office-bridge";

export interface ServerEntry {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

interface McpClient {
  title: string;
  path(): string;
  /** The key that holds the servers. */
  section: string;
  /** Whether an entry must name its transport. */
  typed?: true;
}

function appSettings(...parts: string[]): string {
  if (Deno.build.os === "darwin") return join(homedir(), "Library", "Application Support", ...parts);
  if (Deno.build.os === "windows") {
    return join(setting("APPDATA") ?? join(homedir(), "AppData", "Roaming"), ...parts);
  }
  return join(setting("XDG_CONFIG_HOME") ?? join(homedir(), ".config"), ...parts);
}

const CLIENTS = new Map<string, McpClient>([
  ["claude-desktop", {
    title: "Claude Desktop",
    path: () => appSettings("Claude", "claude_desktop_config.json"),
    section: "mcpServers",
  }],
  ["claude-code", {
    title: "Claude Code",
    path: () => join(setting("CLAUDE_CONFIG_DIR") ?? homedir(), ".claude.json"),
    section: "mcpServers",
    typed: true,
  }],
  ["cursor", { title: "Cursor", path: () => join(homedir(), ".cursor", "mcp.json"), section: "mcpServers" }],
  ["vscode", {
    title: "VS Code",
    path: () => appSettings("Code", "User", "mcp.json"),
    section: "servers",
    typed: true,
  }],
]);

function clientNamed(name: string): McpClient {
  const client = CLIENTS.get(name.toLowerCase());
  if (client) return client;
  const known = [...CLIENTS.keys()];
  throw new BridgeError(
    "invalid_argument",
    `${quote(name)} is not one of ${known.join(", ")}.${didYouMean(name, known)}`,
  );
}

export function mcpClientTitle(name: string): string {
  return clientNamed(name).title;
}

/** The clients that have run for this user. */
export function foundMcpClients(): { name: string; title: string }[] {
  return [...CLIENTS].filter(([, { path }]) =>
    existsSync(dirname(path()) === homedir() ? path() : dirname(path()))
  )
    .map(([name, { title }]) => ({ name, title }));
}

export function mcpChange(name: string, { env = {}, ...entry }: ServerEntry): Change {
  const { path, section, typed } = clientNamed(name);
  return {
    trace: { kind: "mcp", client: name },
    place: path(),
    // Arguments that the user has added, such as --tools, make no difference.
    holds() {
      const { command, args } = (readSetting(path(), [section, SERVER_NAME]) ?? {}) as Partial<ServerEntry>;
      return Promise.resolve(
        command === entry.command && entry.args.every((word, at) => args?.[at] === word),
      );
    },
    // Key by key, so that what the user added to our entry stays too.
    apply: () =>
      editSettings(path(), [
        ...Object.entries(env).map(([key, value]): Edit => [[section, SERVER_NAME, "env", key], value]),
        ...Object.entries({ ...(typed && { type: "stdio" }), ...entry }).reverse()
          .map(([key, value]): Edit => [[section, SERVER_NAME, key], value]),
      ]),
  };
}

export async function unregisterMcpServer(name: string): Promise<void> {
  const { path, section } = clientNamed(name);
  if (readIfPresent(path())?.includes(SERVER_NAME)) {
    await editSettings(path(), [[[section, SERVER_NAME], undefined]]);
  }
}

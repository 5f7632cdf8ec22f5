import {
  applyEdits,
  modify,
  parse,
  type ParseError,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { BridgeError } from "../protocol/errors.ts";
import { didYouMean, quote } from "../protocol/text.ts";
import { replaceTextFile } from "./atomic_write.ts";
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

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function withEntry(
  text: string,
  { section, typed }: McpClient,
  entry: ServerEntry,
  fileName: string,
): string {
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error || !isObject(config) || !isObject(config[section] ?? {})) {
    const line = error && text.slice(0, error.offset).split("\n").length;
    const fault = error
      ? `${printParseErrorCode(error.error)} on line ${line}`
      : `${section} is not an object`;
    throw new Error(
      `${fileName} was left as it is, because it cannot be read (${fault}). Correct it, then try again.`,
    );
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  // Key by key, so that what the user added to our entry stays too. New keys go first, which leaves a
  // comment after the last of the user's own where it is.
  const { env = {}, ...rest } = entry;
  const fields: [string[], unknown][] = [
    ...Object.entries(env).map(([name, value]): [string[], unknown] => [["env", name], value]),
    ...Object.entries({ ...(typed && { type: "stdio" }), ...rest }).reverse().map((
      [key, value],
    ): [string[], unknown] => [[key], value]),
  ];
  return fields.reduce(
    (edited, [path, value]) =>
      applyEdits(
        edited,
        modify(edited, [section, SERVER_NAME, ...path], value, {
          formattingOptions,
          getInsertionIndex: () => 0,
        }),
      ),
    text,
  );
}

/** Adds or updates our entry in a client's settings, keeping everything else, comments included. */
export async function registerMcpServer(
  name: string,
  entry: ServerEntry,
): Promise<{ title: string; path: string }> {
  const client = CLIENTS.get(name.toLowerCase());
  if (!client) {
    const known = [...CLIENTS.keys()];
    throw new BridgeError(
      "invalid_argument",
      `${quote(name)} is not one of ${known.join(", ")}.${didYouMean(name, known)}`,
    );
  }
  const path = client.path();
  const existing = readIfPresent(path);
  const [, byteOrderMark, text] = /^(\uFEFF?)(.*)$/s.exec(existing ?? "")!;
  const edited = byteOrderMark + withEntry(text!, client, entry, basename(path));
  await Deno.mkdir(dirname(path), { recursive: true });
  // Settings are often a link into a repository, and the link must stay one.
  const target = existing === undefined ? path : await Deno.realPath(path);
  await replaceTextFile(
    target,
    edited,
    existing === undefined ? undefined : (await Deno.stat(target)).mode ?? undefined,
  );
  return { title: client.title, path };
}

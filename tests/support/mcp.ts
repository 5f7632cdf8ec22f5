import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PROGRAM, type TestBridge } from "./bridge.ts";

export interface McpSetup {
  transport: "stdio" | "http";
  /** Speak the 2026-07-28 revision. */
  modern?: boolean;
  tools?: "slim";
  env?: Record<string, string>;
  onToolsChanged?(names: string[]): void;
}

/** The official client, connected to the bridge. */
export async function connectMcp(
  bridge: TestBridge,
  { transport, modern, tools, env, onToolsChanged }: McpSetup,
) {
  const client = new Client({ name: "test-client", version: "1" }, {
    ...(modern && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    ...(onToolsChanged && {
      listChanged: {
        tools: {
          debounceMs: 0,
          onChanged: (_, listed) => listed && onToolsChanged(listed.map(({ name }) => name)),
        },
      },
    }),
  });
  const [command, ...args] = PROGRAM;
  await client.connect(
    transport === "stdio"
      ? new StdioClientTransport({
        command,
        args: [...args, "mcp", ...tools ? ["--tools", tools] : []],
        env: { ...bridge.env, ...env },
        cwd: bridge.folder,
        stderr: "ignore",
      })
      : new StreamableHTTPClientTransport(new URL(`${bridge.url}/mcp${tools ? `?tools=${tools}` : ""}`), {
        requestInit: { headers: { authorization: `Bearer ${bridge.token}` } },
      }),
  );
  bridge.defer(() => client.close());
  return client;
}

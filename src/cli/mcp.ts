import type { ToolSet } from "../mcp/server.ts";
import { serveMcpOverStdio } from "../mcp/stdio.ts";
import { startingConnection } from "./starting_connection.ts";

export function mcp({ port, tools }: { port?: number; tools: ToolSet }): Promise<void> {
  return serveMcpOverStdio(startingConnection(port), tools);
}

import { type CallToolResult, Server, type Tool } from "@modelcontextprotocol/server";
import { catalogInfo } from "../catalog/info.ts";
import { MODEL_GUIDANCE } from "../catalog/guidance.ts";
import { findOperation } from "../catalog/mod.ts";
import type { CallRequest, OperationInfo, Progress, Success } from "../protocol/envelope.ts";
import { contentOf } from "../protocol/model_content.ts";
import { VERSION } from "../protocol/version.ts";

export type ToolSet = "all" | "slim";

/** The bridge, in this process or over HTTP. */
export interface Backend {
  /** The ids of the operations that can run now. */
  available(): Promise<string[]>;
  /** Rejects with an error whose `String` is the message for the model. */
  call(
    request: CallRequest,
    controls: { writes: boolean; signal: AbortSignal; onProgress?(progress: Progress): void },
  ): Promise<Success>;
}

const LISTING = "A host's tools are listed while one of its documents is attached; office_describe lists " +
  "every operation, and office_batch runs any of them, listed or not.";

function toolOf({ app, op, summary, tool_args, read_only, destructive }: OperationInfo): Tool {
  return {
    name: `${app}_${op}`,
    description: summary,
    inputSchema: tool_args as Tool["inputSchema"],
    annotations: read_only ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: destructive },
  };
}

function resultOf({ model, data }: Success): CallToolResult {
  return {
    content: contentOf(model!),
    // Older clients take only an object here.
    ...(model!.rendered &&
      { structuredContent: Array.isArray(data) ? { result: data } : data as Record<string, unknown> }),
  };
}

export function createMcpServer(backend: Backend, tools: ToolSet): Server {
  const server = new Server({ name: "office-bridge", version: VERSION }, {
    capabilities: { tools: { listChanged: true } },
    instructions: `${MODEL_GUIDANCE} ${LISTING}`,
  });

  server.setRequestHandler("tools/list", async () => {
    const available = new Set(tools === "slim" ? [] : await backend.available());
    return {
      tools: catalogInfo().ops.filter(({ app, id }) => app === "office" || available.has(id)).map(toolOf),
    };
  });

  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    // Progress must only rise, and each step of a batch counts from its own start.
    let furthest = 0;
    const onProgress = progressToken === undefined ? undefined : ({ done, total }: Progress): void => {
      if (done <= furthest) return;
      furthest = done;
      mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress: done, total } })
        .catch(() => {});
    };
    try {
      const { app, name, effect } = findOperation(params.name);
      const client = `mcp ${server.getClientVersion()?.name ?? ""}`.trim().slice(0, 100);
      const request = { app, op: name, args: params.arguments, client, for_model: true };
      return resultOf(
        await backend.call(request, { writes: effect !== "read", signal: mcpReq.signal, onProgress }),
      );
    } catch (error) {
      return { isError: true, content: [{ type: "text", text: String(error) }] };
    }
  });
  return server;
}

/** Wraps `changed` so that it is called only when the list of operations differs from the last one. */
export function onOperationsChange(initial: string[], changed: () => void): (ops: string[]) => void {
  const hostOperations = (ops: string[]): string => ops.filter((id) => !id.startsWith("office.")).join();
  let last = hostOperations(initial);
  return (ops) => {
    if (last !== (last = hostOperations(ops))) changed();
  };
}

import type { Bridge } from "../bridge/bridge.ts";
import { errorOf } from "../client/errors.ts";
import { McpOverHttp } from "../mcp/http.ts";
import { onOperationsChange } from "../mcp/server.ts";

/** `/mcp`, calling the bridge directly. */
export function mcpRoute(bridge: Bridge): (request: Request) => Promise<Response> {
  const mcp = new McpOverHttp({
    available: () => Promise.resolve(bridge.state().ops),
    async call(request, { signal, onProgress }) {
      signal.throwIfAborted();
      const reply = await bridge.call(request, {
        onProgress,
        onStart: (cancel) => signal.addEventListener("abort", cancel),
      });
      const envelope = reply.envelope();
      if (envelope.ok) return envelope;
      throw errorOf(envelope);
    },
  });
  const announce = onOperationsChange(bridge.state().ops, () => mcp.toolsChanged());
  bridge.watch(({ ops }) => announce(ops));
  return (request) => mcp.fetch(request);
}

// The least that a relay can do: no checks, no queue, no log.
const waiting = new Map<number, (details: unknown) => void>();
let pane: WebSocket;
let calls = 0;

Deno.serve({ hostname: "127.0.0.1", port: Number(Deno.args[0]), onListen() {} }, async (request) => {
  if (request.headers.has("upgrade")) {
    const { socket, response } = Deno.upgradeWebSocket(request);
    pane = socket;
    socket.onmessage = ({ data }) => {
      const { id, details } = JSON.parse(data);
      waiting.get(id)?.(details);
      waiting.delete(id);
    };
    return response;
  }
  if (request.method === "GET") return new Response();
  const { app, op, args, client } = await request.json();
  const data = await new Promise((resolve) => {
    waiting.set(++calls, resolve);
    pane.send(JSON.stringify({ type: "tool_call", id: calls, tool: `${app}.${op}`, args }));
  });
  const repeats = client === "repeating";
  return Response.json(repeats ? { ok: true, data, result: data } : { ok: true, data });
});

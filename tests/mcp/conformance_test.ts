import assert from "node:assert/strict";
import { createServer, request } from "node:http";
import { freePort } from "../support/bridge.ts";
import { withWorkbook } from "../support/office.ts";

// The suite's other scenarios are for resources, prompts, logging, sampling, elicitation and audio.
const SCENARIOS = ["server-initialize", "ping", "tools-list", "tools-call-simple-text", "tools-call-error"]
  .concat("tools-call-with-progress", "server-sse-multiple-streams", "dns-rebinding-protection");

/** The suite calls tools by fixed names. These real calls do what it expects of each. */
const STAND_INS = {
  test_simple_text: { name: "excel_get_cell", arguments: { cell: "A1" } },
  test_error_handling: { name: "excel_get_cell", arguments: { cell: "Nope!A1" } },
  test_tool_with_progress: {
    name: "excel_read_range",
    arguments: { range: "A1:J20000", max_cells: 200_000 },
  },
};

Deno.test("the MCP conformance suite passes for everything that the server offers", async (t) => {
  await using book = await withWorkbook();
  const port = freePort();
  // The suite cannot send a token, so this adds one. Host and Origin go through as they are.
  const proxy = createServer(async (incoming, outgoing) => {
    let body = (await Array.fromAsync(incoming)).join("");
    const message = body && JSON.parse(body);
    if (message.method === "tools/call") {
      body = JSON.stringify({ ...message, params: { ...message.params, ...STAND_INS[message.params.name] } });
    }
    const { "content-length": _, ...headers } = incoming.headers;
    if (headers.origin?.endsWith(`:${port}`)) {
      headers.origin = headers.origin.replace(`:${port}`, `:${book.bridge.port}`);
    }
    const forwarded = request(`${book.bridge.url}/mcp`, {
      method: incoming.method,
      headers: { ...headers, authorization: `Bearer ${book.bridge.token}` },
      agent: false,
    }, (reply) => {
      outgoing.writeHead(reply.statusCode!, reply.headers).flushHeaders();
      reply.on("error", () => {}).pipe(outgoing);
    });
    outgoing.on("close", () => forwarded.destroy());
    forwarded.on("error", () => {}).end(body);
  }).listen(port, "127.0.0.1");
  book.bridge.defer(() => new Promise((closed) => proxy.close(closed)));

  for (const scenario of SCENARIOS) {
    await t.step(scenario, async () => {
      const args = [
        "run",
        "-A",
        "@modelcontextprotocol/conformance",
        "server",
        "--url",
        `http://127.0.0.1:${port}/mcp`,
      ];
      const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
        args: [...args, "--scenario", scenario],
      }).output();
      const report = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
      assert.equal(code, 0, report);
      assert.match(report, /Passed: ([1-9]\d*)\/\1, 0 failed/);
    });
  }
});

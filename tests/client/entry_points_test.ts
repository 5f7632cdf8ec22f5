import assert from "node:assert/strict";
import { join } from "node:path";
import * as library from "../../src/client/mod.ts";
import { ERROR_STATUS } from "../../src/protocol/errors.ts";
import { connectMcp } from "../support/mcp.ts";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";
import { until } from "../support/wait.ts";

type Book = Awaited<ReturnType<typeof withWorkbook>>;

interface Case {
  op: string;
  args: Record<string, unknown>;
  /** Runs before each entry point's call; what it resolves with runs after it. */
  arrange?(book: Book): unknown;
}

const A1 = { cell: "A1" };
const WRONG_TOKEN = { OFFICE_BRIDGE_TOKEN: "another-token" };

/** Makes the pane send something else in place of its next result. */
function tamper({ pane }: Book, change: (result: object) => object): void {
  const { prototype } = pane.window.WebSocket;
  const { send } = prototype;
  prototype.send = function (text: string) {
    if (!text.startsWith('{"type":"tool_result"')) return send.call(this, text);
    prototype.send = send;
    return send.call(this, JSON.stringify(change(JSON.parse(text))));
  };
}

/** One way to bring about each error code. */
const FAILURES: Record<string, Case> = {
  invalid_argument: { op: "get_cell", args: { cell: "A1:B2" } },
  protocol: {
    op: "get_cell",
    args: A1,
    arrange: (book) => tamper(book, (result) => ({ ...result, ok: "perhaps" })),
  },
  unauthorized: { op: "get_cell", args: A1 },
  forbidden: { op: "export_file", args: { path: "HOME/copy.xlsx" } },
  target_not_found: { op: "get_cell", args: { ...A1, sheet: "Nope" } },
  ambiguous_target: {
    op: "get_cell",
    args: A1,
    async arrange({ bridge }) {
      const { document } = await attachWorkbook(bridge, {}, { name: "Other.xlsx" });
      return () =>
        Promise.resolve(document.close()).then(() => until(async () => await bridge.paneCount() === 1));
    },
  },
  would_overwrite: { op: "write_cells", args: { start_cell: "A1", values: [[1]] } },
  stale_content: {
    op: "workbook_history",
    args: { action: "restore" },
    async arrange({ excel, document }) {
      await excel("set_cell", { cell: "C1", value: 1 });
      document.userTypes("Sheet1", "C1", `mine ${crypto.randomUUID()}`);
    },
  },
  file_conflict: { op: "export_file", args: { path: "FOLDER/taken.xlsx" } },
  too_large: { op: "fill_formula", args: { range: "E1:Z1000000", formula: "=1" } },
  internal: {
    op: "set_cell",
    args: { ...A1, value: 1 },
    arrange({ bridge }) {
      const history = join(bridge.home, "history");
      Deno.renameSync(history, `${history}-away`);
      return () => Deno.renameSync(`${history}-away`, history);
    },
  },
  unsupported: {
    op: "get_cell",
    args: A1,
    arrange: ({ document }) => document.faults.failRoundTrip(1, { code: "ApiNotFound" }),
  },
  host_operation: { op: "get_cell", args: A1, arrange: ({ document }) => document.faults.failRoundTrip(1) },
  outcome_unknown: {
    op: "set_cell",
    args: { cell: "D1", value: 1 },
    arrange({ bridge, document, pane }) {
      const hold = document.faults.holdRoundTrip(2);
      hold.reached.then(() => pane.dropSockets());
      return () => Promise.resolve(hold.release()).then(() => until(() => bridge.paneCount()));
    },
  },
  busy: {
    op: "get_cell",
    args: A1,
    arrange({ document }) {
      document.editingCell = true;
      return () => document.editingCell = false;
    },
  },
  timeout: {
    op: "get_cell",
    args: A1,
    // MCP has no deadline of its own to give, so the pane is made to believe that the bridge's has passed.
    arrange({ pane }) {
      const { now } = pane.window.eval("Date");
      pane.window.eval("Date").now = () => now() + 200_000;
      return () => pane.window.eval("Date").now = now;
    },
  },
};

Deno.test("a value, nothing and every error code have the documented shape at every entry point", async (t) => {
  assert.deepEqual(Object.keys(FAILURES).sort(), Object.keys(ERROR_STATUS).sort());
  await using book = await withWorkbook(sheetOf([[100]]));
  const { bridge } = book;
  Deno.writeTextFileSync(join(bridge.folder, "taken.xlsx"), "");
  const client = await library.connect({ port: bridge.port, token: bridge.token });
  bridge.defer(() => client.close());
  const mcp = {
    stdio: await connectMcp(bridge, { transport: "stdio" }),
    http: await connectMcp(bridge, { transport: "http" }),
    modern: await connectMcp(bridge, { transport: "http", modern: true }),
  };
  const camel = (op: string) => op.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

  async function throughEach({ op, args: given, arrange }: Case) {
    const args = JSON.parse(
      JSON.stringify(given).replace("HOME", bridge.home).replace("FOLDER", bridge.folder),
    );
    const tool = { name: `excel_${op}`, arguments: args };
    const calls = {
      http: () => bridge.call(`excel.${op}`, args),
      library: () => client.excel[camel(op)](args).catch((error) => error),
      stdio: () => mcp.stdio.callTool(tool),
      mcpHttp: () => mcp.http.callTool(tool),
      mcpModern: () => mcp.modern.callTool(tool),
      cli: () => bridge.cli(["call", `excel.${op}`, "--args", JSON.stringify(args)]),
      cliJson: () => bridge.cli(["call", `excel.${op}`, "--args", JSON.stringify(args), "--json"]),
    };
    const outcomes = {};
    for (const [name, call] of Object.entries(calls)) {
      const tidy = await arrange?.(book);
      outcomes[name] = await call();
      if (typeof tidy === "function") await tidy();
    }
    const { http, library, stdio, mcpHttp, mcpModern, cli, cliJson } = outcomes;
    return { http, library, mcps: [stdio, mcpHttp, mcpModern], clis: [cli, cliJson] };
  }

  const successes = [
    ["a value", { op: "get_cell", args: A1 }, 100, "100", "100\n"],
    ["nothing", { op: "set_cell", args: { cell: "B1", value: 1 } }, undefined, "ok (set_cell)", ""],
  ] as const;
  for (const [name, call, data, text, stdout] of successes) {
    await t.step(name, async () => {
      const outcome = await throughEach(call);
      assert.deepEqual([outcome.http.status, outcome.http.data, outcome.library], [200, data ?? null, data]);
      for (const { content, isError, structuredContent } of outcome.mcps) {
        assert.deepEqual([content, isError, structuredContent], [
          [{ type: "text", text }],
          undefined,
          undefined,
        ]);
      }
      for (const cli of outcome.clis) assert.deepEqual(cli, { code: 0, stdout, stderr: "" });
    });
  }

  for (const [code, failure] of Object.entries(FAILURES)) {
    if (code === "unauthorized") continue;
    await t.step(code, async () => {
      const { http, library: error, mcps, clis } = await throughEach(failure);
      const sameMessage = (text: string) =>
        assert.equal(text.replace(/snap\w{12}/, ""), http.error.replace(/snap\w{12}/, ""));
      assert.deepEqual([http.status, http.error_code], [ERROR_STATUS[code], code]);
      assert.ok(error instanceof library[http.error.split(":")[0]] && error instanceof library.BridgeError);
      assert.deepEqual([error.code, error.hostCode], [code, http.host_code]);
      sameMessage(String(error));
      for (const { isError, content } of mcps) {
        assert.equal(isError, true);
        sameMessage(content[0].text);
      }
      for (const cli of clis) {
        assert.deepEqual([cli.code, cli.stdout], [code === "invalid_argument" ? 2 : 1, ""]);
        sameMessage(cli.stderr.trimEnd());
      }
    });
  }

  await t.step("unauthorized", async () => {
    for (const path of ["/call", "/mcp"]) {
      const reply = await bridge.fetch(path, {
        method: "POST",
        headers: { authorization: "Bearer another-token" },
      });
      assert.deepEqual([reply.status, (await reply.json()).error_code], [401, "unauthorized"]);
    }
    await assert.rejects(
      library.connect({ port: bridge.port, token: "another-token" }),
      library.UnauthorizedError,
    );
    const stranger = await connectMcp(bridge, { transport: "stdio", env: WRONG_TOKEN });
    const { isError, content } = await stranger.callTool({ name: "excel_get_cell", arguments: A1 });
    const cli = await bridge.cli(["call", "excel.get_cell", "--cell", "A1"], { env: WRONG_TOKEN });
    assert.deepEqual([isError, cli.code, cli.stderr.trimEnd()], [true, 1, content[0].text]);
    assert.match(cli.stderr, /^UnauthorizedError/);
  });
});

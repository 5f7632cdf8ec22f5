import assert from "node:assert/strict";
import { startBridge, TestBridge } from "../support/bridge.ts";
import { connectMcp } from "../support/mcp.ts";
import { attachWorkbook, sheetOf, withWorkbook } from "../support/office.ts";
import { attachScripted } from "../support/scripted_pane.ts";
import { until } from "../support/wait.ts";

const ALWAYS = ["office_list_documents", "office_describe", "office_batch"];
const namesOf = async (client) => (await client.listTools()).tools.map(({ name }) => name);

for (const transport of ["stdio", "http"] as const) {
  for (const modern of [false, true]) {
    const via = `${transport}, ${modern ? "new" : "old"} client`;

    Deno.test(`the tool list follows the panes, and changes are announced (${via})`, async () => {
      await using bridge = await startBridge();
      let announced: string[] = [];
      const client = await connectMcp(bridge, {
        transport,
        modern,
        onToolsChanged: (names) => announced = names,
      });
      assert.deepEqual(await namesOf(client), ALWAYS);
      assert.match(client.getInstructions()!, /live documents/);
      const pane = await attachScripted(bridge, "a.xlsx", { ops: ["excel.get_cell"] });
      await until(() => announced.length === 4);
      assert.deepEqual(announced, [...ALWAYS, "excel_get_cell"]);
      await pane.close();
      await until(() => announced.length === 3);
    });

    Deno.test(`progress, cancellation and images pass through (${via})`, async () => {
      await using bridge = await startBridge();
      const pane = await attachScripted(bridge, "a.xlsx");
      pane.answer = undefined;
      const client = await connectMcp(bridge, { transport, modern });
      const [progress, controller] = [[], new AbortController()];
      const tool = { name: "excel_set_cell", arguments: { cell: "A1", value: 1 } };
      const cancelled = assert.rejects(
        client.callTool(tool, { signal: controller.signal, onprogress: (each) => progress.push(each) }),
      );
      const { id } = await pane.next("tool_call");
      pane.send({ type: "progress", id, done: 1, total: 4 });
      await until(() => progress.length > 0);
      assert.deepEqual([progress[0].progress, progress[0].total], [1, 4]);
      controller.abort();
      await cancelled;
      assert.equal((await pane.next("cancel")).id, id);

      pane.answer = () => ({ details: { image_base64: "aGk=", mime_type: "image/png", width: 1 } });
      assert.deepEqual((await client.callTool({ name: "excel_get_overview" })).content, [
        { type: "text", text: '{"width":1}' },
        { type: "image", data: "aGk=", mimeType: "image/png" },
      ]);
    });
  }

  Deno.test(`slim lists three tools, through which a model can do everything (${transport})`, async () => {
    await using book = await withWorkbook();
    const client = await connectMcp(book.bridge, { transport, tools: "slim" });
    assert.deepEqual(await namesOf(client), ALWAYS);
    const json = async (name: string, args: object) =>
      JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
    assert.ok(
      (await json("office_describe", {})).some(({ op, available }) => op === "excel.set_cell" && available),
    );
    const { op, example, args } = await json("office_describe", { op: "excel.set_cell" });
    assert.ok("allow_external" in args.properties);
    assert.deepEqual(await json("office_batch", { steps: [{ op, args: example }] }), [null]);
    assert.equal(await json("excel_get_cell", { cell: "A1" }), 100);
  });
}

Deno.test("tools say whether they only read and whether they destroy", async () => {
  await using book = await withWorkbook();
  const { tools } = await (await connectMcp(book.bridge, { transport: "http" })).listTools();
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
  assert.deepEqual(hints.excel_read_range, { readOnlyHint: true });
  assert.deepEqual(hints.excel_activate, { readOnlyHint: false, destructiveHint: false });
  for (const name of ["excel_set_cell", "excel_export_file", "office_batch"]) {
    assert.deepEqual(hints[name], { readOnlyHint: false, destructiveHint: true });
  }
});

Deno.test("a grid comes with its data, and a write names its document only while there are several", async () => {
  await using book = await withWorkbook(sheetOf([["a", 1]]));
  const client = await connectMcp(book.bridge, { transport: "stdio" });
  const { content, structuredContent } = await client.callTool({
    name: "excel_read_range",
    arguments: { range: "A1:B1" },
  });
  assert.deepEqual([content[0].text, structuredContent], ["Sheet1!A1:B1\n|A|B\n1|a|1", {
    address: "Sheet1!A1:B1",
    values: [["a", 1]],
  }]);

  await attachWorkbook(book.bridge, {}, { name: "Other.xlsx" });
  const write = await client.callTool({
    name: "excel_set_cell",
    arguments: { cell: "A1", value: 1, document: "Other.xlsx" },
  });
  assert.match(write.content[0].text, /^ok \(set_cell\)\nChanged "Other.xlsx" \(book\w{16}\)$/);
  const { entries } = await book.excel("workbook_history", { document: "Other.xlsx" });
  assert.equal(entries[0].client, "mcp test-client");
});

Deno.test("several MCP clients starting at once share one bridge, which outlives them", async () => {
  await using bridge = new TestBridge();
  const clients = await Promise.all(
    Array.from({ length: 5 }, () => connectMcp(bridge, { transport: "stdio" })),
  );
  for (const client of clients) assert.deepEqual(await namesOf(client), ALWAYS);
  const { instance } = await bridge.get("/health");
  await attachScripted(bridge, "a.xlsx");
  for (const client of clients) {
    assert.equal(
      (await client.callTool({ name: "excel_get_cell", arguments: { cell: "A1" } })).content[0].text,
      '"a.xlsx"',
    );
    await client.close();
  }
  assert.equal((await bridge.get("/health")).instance, instance);
});

import { join } from "node:path";
import { run } from "../../scripts/bundle.ts";
import { withWorkbook } from "../support/office.ts";
import { pause } from "../support/wait.ts";
import { atMost, rounded, show, timeMs } from "./report.ts";

const [READ, WRITE] = [3, 4];

async function roundTrips(): Promise<void> {
  const rows = Array.from(
    { length: 40 },
    (_, r) => r === 0 ? ["Item", "Units", "Running"] : [`Item ${r % 5}`, r, `=SUM(C${r},B${r + 1})`],
  );
  const steps = Array.from(
    { length: 20 },
    (_, n) =>
      n % 2
        ? { op: "excel.format_cells", args: { range: `M${n + 1}`, bold: true } }
        : { op: "excel.set_cell", args: { cell: `M${n + 1}`, value: n } },
  );
  const calls: [label: string, limit: number, args: object][] = [
    ["search_workbook", READ, { query: "Item 3" }],
    ["audit", READ, {}],
    ["explain_formula", READ, { cell: "C9" }],
    ["trace_dependencies dependents", READ, { cell: "B2", direction: "dependents", depth: 20 }],
    ["trace_dependencies depth 1", READ, { cell: "C40", depth: 1 }],
    ["trace_dependencies depth 10", 2 + 10, { cell: "C40", depth: 10 }],
    ["format_cells", WRITE, { range: "A1:C40", style: "input", autofit: "columns" }],
    ["conditional_format add", WRITE, { action: "add", range: "B2:B40", type: "data_bar" }],
    ["conditional_format list", READ, { action: "list" }],
    ["view_settings", WRITE, { freeze_rows: 1 }],
    ["page_setup", WRITE, { fit_wide: 1 }],
    ["data_validation", WRITE, { action: "set", range: "E2:E9", type: "list", values: ["a"] }],
    ["named_ranges set", WRITE, { action: "set", name: "Units", refers_to: "B2:B40" }],
    ["named_ranges list", READ, { action: "list" }],
    ["comments add", WRITE, { action: "add", range: "K1", text: "Hello" }],
    ["comments read", READ, { action: "read" }],
    ["modify_structure insert_rows", WRITE, { action: "insert_rows", position: 50 }],
    ["modify_structure add_sheet", WRITE, { action: "add_sheet" }],
    ["modify_structure delete_rows", WRITE, { action: "delete_rows", position: 50 }],
    ["edit_range clear", WRITE, { action: "clear", range: "E1:E9", what: "all" }],
    ["edit_range copy", WRITE, { action: "copy", range: "A1:B9", destination: "G1" }],
    ["edit_range sort", WRITE, { action: "sort", range: "A1:B40", columns: ["Item"] }],
    ["charts create", WRITE, { action: "create", source: "A1:B40", type: "line" }],
    ["charts list", READ, { action: "list" }],
    ["tables create", WRITE, { action: "create", range: "A1:C40" }],
    ["pivot_tables create", WRITE, {
      action: "create",
      source: "A1:C40",
      destination: "P1",
      rows: ["Item"],
      values: [{ field: "Units" }],
    }],
    ["batch of 20 writes and formats", 6, { steps }],
  ];
  const counts = calls.map((): number[] => []);
  for (const sheetCount of [1, 100]) {
    await using book = await withWorkbook({
      sheets: Array.from({ length: sheetCount }, (_, n) => ({ name: `S${n}_`, rows })),
    });
    for (const [index, [label, , args]] of calls.entries()) {
      const [op] = label.split(" ");
      const { stats, error } = await book.bridge.call(op === "batch" ? "office.batch" : `excel.${op}`, args);
      if (error) throw new Error(error);
      counts[index].push(stats.syncs);
    }
  }
  const lines = calls.map((
    [label, limit],
    index,
  ) => [label, ...counts[index], atMost(Math.max(...counts[index]), limit)]);
  show("Excel: round trips to Office", ["operation", "1 sheet", "100 sheets", "target"], lines);
}

/** On the web profile, which refuses a request or reply over 5 MB. */
async function bulk(): Promise<void> {
  const lines = [];
  for (const rowCount of [25_000, 50_000, 100_000]) {
    await using book = await withWorkbook({}, { profile: "web" });
    const { bridge, document } = book;
    const [input, output] = ["in.csv", "out.csv"].map((name) => join(bridge.folder, name));
    const row = (r: number) =>
      `0${r},Customer ${r % 997},2031-04-${10 + r % 19},${r},${r / 8},North,${r % 7},${
        r * 3
      }.25,note ${r},true\r\n`;
    Deno.writeTextFileSync(input, Array.from({ length: rowCount }, (_, r) => row(r)).join(""));
    let peak = 0;
    const sample = async () =>
      peak = Math.max(
        peak,
        Number(await run("ps", ["-o", "rss=", "-p", String(bridge.process!.pid)])) / 1024,
      );
    for (
      const [op, args] of [["import_csv", { path: input, start_cell: "A1" }], ["export_csv", {
        path: output,
        range: "A:J",
      }]] as const
    ) {
      document.resetStats();
      let [replies, running] = [[], true];
      const watching = (async () => {
        while (running) await Promise.all([sample(), pause(100)]);
      })();
      const ms = await timeMs(async () => {
        const body = JSON.stringify({ app: "excel", op, args, timeout_ms: 900_000 });
        const reply = await bridge.fetch("/call", {
          method: "POST",
          body,
          headers: { accept: "application/x-ndjson" },
        });
        replies = (await reply.text()).trim().split("\n").map((line) => JSON.parse(line));
      });
      running = false;
      await watching;
      if (!replies.at(-1).ok) throw new Error(replies.at(-1).error);
      const largest = rounded(document.stats.largestRequestBytes / 1e6);
      lines.push([
        op,
        rowCount * 10,
        rounded(ms / 1000),
        document.stats.roundTrips,
        replies.length - 1,
        largest,
        Math.round(peak),
        atMost(peak, 250),
      ]);
    }
    if (Deno.readTextFileSync(output) !== Deno.readTextFileSync(input)) {
      throw new Error("The export differs from the import.");
    }
  }
  show("Excel: CSV at size", [
    "operation",
    "cells",
    "s",
    "round trips",
    "progress",
    "largest request MB",
    "bridge peak MB",
    "target",
  ], lines);
}

export async function excel(): Promise<void> {
  await roundTrips();
  await bulk();
}

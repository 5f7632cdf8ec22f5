import { join } from "node:path";
import { withWorkbook } from "../support/office.ts";
import { atMost, show } from "./report.ts";

const READ = 3;
const WRITE = 4;

/** Counted by the simulated host, not by the add-in. */
export async function roundTrips(): Promise<void> {
  const rows = Array.from(
    { length: 200 },
    (_, r) => r === 0 ? ["Item", "Units", "Price"] : [`Item ${r}`, r, r / 4],
  );
  const counts = new Map<string, number[]>();
  for (const sheetCount of [1, 50]) {
    const sheets = Array.from(
      { length: sheetCount },
      (_, n) => ({ name: `S${n}_`, rows, tables: [{ name: `Table${n}_`, range: "A1:C200" }] }),
    );
    await using book = await withWorkbook({ sheets });
    const [last, table] = [sheets.at(-1)!.name, `Table${sheetCount - 1}_`];
    const steps = Array.from(
      { length: 20 },
      (_, n) => ({
        op: "excel.write_cells",
        args: { start_cell: `${last}!H${n + 1}`, values: [[n, "=1+1"]] },
      }),
    );
    const calls: [string, number, string, object][] = [
      ["get_overview", READ, "excel.get_overview", {}],
      ["get_cell", READ, "excel.get_cell", { sheet: last, cell: "A2" }],
      ["get_cell, last sheet by number", READ, "excel.get_cell", { sheet: sheetCount, cell: "A2" }],
      ["read_range", READ, "excel.read_range", { range: `${last}!A1:C200`, mode: "detailed" }],
      ["read_range, whole columns", READ, "excel.read_range", { range: `${last}!A:C` }],
      ["read_range, a table column", READ, "excel.read_range", { range: `${table}[Units]` }],
      ["set_cell", WRITE, "excel.set_cell", { sheet: last, cell: "E1", value: 1 }],
      ["write_cells", WRITE, "excel.write_cells", { start_cell: `${last}!L1`, values: rows }],
      ["fill_formula", WRITE, "excel.fill_formula", { range: `${last}!F2:F200`, formula: "=B2*C2" }],
      ["workbook_history restore", WRITE, "excel.workbook_history", { action: "restore" }],
      ["batch of 20 disjoint writes", 6, "office.batch", { steps }],
      ["export_file", READ, "excel.export_file", { path: join(book.bridge.folder, "copy.xlsx") }],
    ];
    for (const [label, limit, id, args] of calls) {
      book.document.resetStats();
      const { stats, error } = await book.bridge.call(id, args);
      if (error) throw new Error(error);
      // The host counts batches; a file goes through Office's other API, which only the add-in counts.
      counts.set(label, [
        ...counts.get(label) ?? [limit],
        Math.max(book.document.stats.roundTrips, stats.syncs),
      ]);
    }
  }
  const lines = [...counts].map((
    [label, [limit, ...each]],
  ) => [label, ...each, atMost(Math.max(...each), limit)]);
  show("Round trips to Office", ["operation", "1 sheet", "50 sheets", "target"], lines);
}

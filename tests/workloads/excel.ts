import { join } from "node:path";
import { contentsOf, openSaved } from "../excel/saved_workbook.ts";
import { blankWorkbook } from "../sim/mod.ts";
import type { Workload, WorkloadCall } from "./workload.ts";

const sheetCount = (scale: number) => Math.max(4, 10 * scale);
const rowCount = (scale: number) => scale === 0 ? 6 : 100;

function file(scale: number): Uint8Array {
  const last = rowCount(scale);
  const rows = Array.from(
    { length: last },
    (_, r) =>
      r === 0 ? ["Item", "Units", "Running"] : [`Item ${r % 3}`, (r * 7) % 10, `=SUM(C${r},B${r + 1})`],
  );
  const [book, { worksheets }] = openSaved(blankWorkbook({
    sheets: [
      { name: "Data", rows, merges: ["E1:F1"] },
      { name: "Objects", rows, tables: [{ name: "Stock", range: `A1:C${last}` }] },
      { name: "Filtered", rows, filteredRows: rows.flatMap(([item], r) => item === "Item 1" ? r + 1 : []) },
      { name: "Hidden", rows: [["=Data!B3"]], hidden: true },
      ...Array.from({ length: sheetCount(scale) - 4 }, (_, n) => ({ name: `More ${n}`, rows })),
    ],
    names: { Rate: "=Data!$B$2" },
  }));
  const [data, objects] = worksheets.items;
  data.getRange(`B2:B${last}`).conditionalFormats.add("DataBar");
  data.getRange("H2:H4").dataValidation.rule = { list: { source: "a,b" } };
  objects.charts.add("ColumnClustered", objects.getRange(`A1:B${last}`)).name = "Units";
  objects.comments.add(objects.getRange("E1"), "Open");
  objects.comments.add(objects.getRange("E2"), "Closed").resolved = true;
  const pivot = objects.pivotTables.add("ByItem", data.getRange(`A1:B${last}`), objects.getRange("H1"));
  pivot.rowHierarchies.add(pivot.hierarchies.getItem("Item"));
  pivot.dataHierarchies.add(pivot.hierarchies.getItem("Units"));
  return book.save();
}

function calls(scale: number, folder: string): WorkloadCall[] {
  const last = rowCount(scale);
  const list = `A1:C${last}`;
  const csv = join(folder, "in.csv");
  Deno.writeTextFileSync(csv, "Code;Date;Price\n" + "0042;15.01.2031;4,50\n".repeat(last));
  const call = (op: string, args = {}, more: Partial<WorkloadCall> = {}): WorkloadCall => ({
    op,
    args,
    ...more,
  });
  const action = (op: string) => (action: string, args = {}, more: Partial<WorkloadCall> = {}) =>
    call(op, { action, ...args }, more);
  const [structure, rule, edit, validation, names, comments, charts, tables, pivots] = [
    "modify_structure",
    "conditional_format",
    "edit_range",
    "data_validation",
    "named_ranges",
    "comments",
    "charts",
    "tables",
    "pivot_tables",
  ].map(action);

  return [
    call("get_overview"),
    call("get_capabilities"),
    call("get_selection"),
    call("activate"),
    call("get_cell", { cell: "A2" }),
    call("get_cell", { sheet: sheetCount(scale), cell: "A1" }, { note: "of the last sheet, by number" }),
    call("read_range", { range: list, mode: "detailed" }),
    call("read_range", { range: "A:C" }, { note: "of whole columns" }),
    call("read_range", { range: "Stock[Units]" }, { note: "of a table's column" }),
    call("search_workbook", { query: "Item 2" }),
    call("audit"),
    call("explain_formula", { cell: "C4" }),
    call("trace_dependencies", { cell: "B2", direction: "dependents", depth: 20 }, { note: "dependents" }),
    call("trace_dependencies", { cell: `C${last}`, depth: 1 }, { note: "one level" }),
    call("trace_dependencies", { cell: `C${last}`, depth: 10 }, {
      note: "ten levels",
      exceeds: [12, "one for each level"],
    }),
    call("render_range", { range: "A1:C6" }),
    call("export_csv", { range: "Data", path: join(folder, "out.csv"), overwrite: true }),
    call("export_csv", { range: "A:C", path: join(folder, "out.csv"), overwrite: true }, {
      note: "of whole columns",
    }),
    call("export_file", { path: join(folder, "out.xlsx"), overwrite: true }),
    call("save"),

    call("set_cell", { cell: "A2", value: "2031-04-03" }),
    call("write_cells", {
      start_cell: "B2",
      values: Array(last).fill(["0042", "2031-04-03", "=1+1"]),
      allow_overwrite: true,
    }),
    call("fill_formula", { range: `D2:D${last}`, formula: "=B2*Rate" }),
    call("import_csv", { path: csv, start_cell: "J1" }),
    call("format_cells", { range: list, style: "total_row", number_format: "number", autofit: "columns" }),
    call("format_cells", { range: "A:C", bold: true, row_height: 20 }, { note: "of whole columns" }),
    call("format_cells", { range: "F1:G2", merge: true }, { note: "merging" }),
    call("view_settings", { freeze_rows: 1, gridlines: false }),
    call("page_setup", { fit_wide: 1, print_area: list, title_rows: "1:1" }),

    structure("insert_rows", { position: 3 }),
    structure("insert_columns", { sheet: "Objects", position: "B" }),
    structure("delete_rows", { position: 3 }),
    structure("delete_columns", { position: "B" }),
    structure("add_sheet"),
    structure("duplicate_sheet", { position: 1 }),
    structure("rename_sheet", { new_name: "Q 1" }),
    structure("move_sheet", { position: 2 }),
    structure("hide_sheet", { sheet: "Filtered" }),
    structure("unhide_sheet", { sheet: "Hidden" }),
    structure("delete_sheet", { sheet: "Filtered" }),

    rule("list"),
    rule("add", { range: list, type: "cell_value", operator: ">", value: 5, bold: true }),
    rule("clear", { range: "B3" }),

    edit("clear", { range: list, what: "all" }),
    edit("copy", { range: list, destination: "J1" }),
    edit("move", { range: list, destination: "J1" }),
    edit("sort", { range: `A1:B${last}`, columns: ["Units"] }),
    edit("remove_duplicates", { range: `A1:B${last}`, columns: ["Item"] }),
    edit("filter", { range: list, columns: ["Units"], condition: ">3" }),
    edit("clear_filter", { range: `Filtered!${list}` }),

    validation("get", { range: "H2" }),
    validation("set", { range: "H2:H4", type: "whole_number", operator: ">", value: 0, prompt: "Units" }),
    validation("clear", { range: "H2:H4" }),

    names("list"),
    names("set", { name: "Units", refers_to: `B2:B${last}`, comment: "Sold" }),
    names("delete", { name: "Rate" }),

    comments("read"),
    comments("add", { range: "A2", text: "Why?" }),
    comments("update", { range: "Objects!E1", text: "Why?" }),
    comments("reply", { range: "Objects!E1", text: "Because" }),
    comments("resolve", { range: "Objects!E1" }),
    comments("reopen", { range: "Objects!E2" }),
    comments("delete", { range: "Objects!E1" }),

    charts("list"),
    charts("create", { source: `A1:B${last}`, type: "line", title: "Units" }),
    charts("update", { name: "Units", type: "bar", title: "", legend: "top", position: "B9" }),
    charts("update", { name: "Units", source: list }, { note: "of its source" }),
    charts("delete", { name: "Units" }),

    tables("list"),
    tables("create", { range: list, name: "Orders", total_row: true }),
    tables("update", { name: "Stock", new_name: "Store", style: "TableStyleLight9", resize: `A1:D${last}` }),
    tables("convert_to_range", { name: "Stock" }),

    pivots("list"),
    pivots("create", { source: list, destination: "P1", rows: ["Item"], values: [{ field: "Units" }] }),
    pivots("refresh", { name: "ByItem" }),
    pivots("delete", { name: "ByItem" }),
  ];
}

/** The first sheet alone, with the calls that need no other. */
export const oneSheetWorkload: Workload = {
  host: "excel",
  size: () => "1 sheet of 100 rows",
  file() {
    const [book, { worksheets }] = openSaved(file(1));
    for (const sheet of worksheets.items.slice(1)) sheet.delete();
    return book.save();
  },
  calls: (_, folder) =>
    calls(1, folder).filter(({ op, args }) =>
      !/Objects|Filtered|Hidden|Stock|ByItem|move_sheet|"sheet":10/.test(JSON.stringify(args)) &&
      !(op === "charts" && args.name)
    ),
  contents: contentsOf,
};

export const excelWorkload: Workload = {
  host: "excel",
  size: (scale) => `${sheetCount(scale)} sheets of ${rowCount(scale)} rows`,
  file,
  calls,
  contents: contentsOf,
};

import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { WORD_LIMITS } from "../../../src/catalog/word/fields.ts";
import type { tableOperations } from "../../../src/catalog/word/tables.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { Executors } from "../../runtime/run.ts";
import { changeOnce } from "./support/change.ts";
import { defined } from "./support/formatting.ts";
import { wholeOf } from "./support/matches.ts";
import { allowOnly, invalid, numbered, required, unsupported } from "./support/refusals.ts";
import { linesOf, rewrite, type Rewriting } from "./support/rewrite.ts";
import { proxyOf, readStory, type Story, tableProxyOf } from "./support/story.ts";
import { type Paragraph, type Table, textOf } from "./support/structure.ts";
import { typed, wordEdits } from "./support/text_edits.ts";
import { descendants } from "./support/xml.ts";

type Args = ArgsOf<typeof tableOperations.tables>;

const CORNERS = ["row", "column", "to_row", "to_column"];
const ARGUMENTS: Record<Args["action"], string[]> = {
  read: [],
  set_cells: ["row", "column", "values"],
  add_rows: ["row", "count", "values"],
  delete_rows: ["row", "count"],
  add_columns: ["column", "count", "values"],
  delete_columns: ["column", "count"],
  merge: CORNERS,
  format: [...CORNERS, "shading", "borders", "border_color", "border_width", "widths"],
  delete: [],
};

function report({ tables }: Story, only?: number): DataOf<typeof tableOperations.tables> {
  const all = tables.map(({ paragraphs, rows }, at) => ({
    table: at + 1,
    from: paragraphs[0]!.index,
    to: paragraphs[paragraphs.length - 1]!.index,
    values: rows.map((cells) => cells.map(textOf)),
  }));
  return { tables: only ? all.slice(only - 1, only) : all };
}

function cellAt({ rows }: Table, row: number, column: number): Paragraph[] {
  const cell = numbered(numbered(rows, row, "row"), column, "column");
  if (cell[0]!.covered) {
    throw invalid(`Row ${row}, column ${column} is merged into the cell above. Use that one.`);
  }
  return cell;
}

function cellEdits(table: Table, { row = 1, column = 1, values }: Args): Rewriting {
  const { edits, deletions, additions }: Required<Rewriting> = {
    edits: [],
    deletions: [],
    additions: new Map(),
  };
  for (const [down, cells] of required(values, "values").entries()) {
    for (const [across, value] of cells.entries()) {
      if (value === null) continue;
      const old = cellAt(table, row + down, column + across).filter(({ deleted }) => !deleted);
      if (old.length === 0) throw invalid(`Row ${row + down} is a tracked deletion.`);
      if (textOf(old) === String(value)) continue;
      const lines = linesOf(String(value));
      // A cell cannot lose its last paragraph, so it is the first ones that go.
      deletions.push(...old.splice(0, Math.max(old.length - lines.length, 0)));
      edits.push(...old.flatMap((paragraph, at) => wordEdits(wholeOf(paragraph), lines[at]!)));
      if (lines.length > old.length) additions.set(old[old.length - 1]!, lines.slice(old.length));
    }
  }
  return { edits, deletions, additions };
}

/** Word wants a full grid of the new cells' size. */
function grid(values: Args["values"], rows: number, columns: number): string[][] {
  if (values && (values.length > rows || values.some(({ length }) => length > columns))) {
    throw invalid(`values must fit the ${rows} × ${columns} new cells.`);
  }
  return Array.from(
    { length: rows },
    (_, row) => Array.from({ length: columns }, (_, column) => typed(String(values?.[row]?.[column] ?? ""))),
  );
}

/** Checks an action. The result queues it. */
function prepare(story: Story, table: Table, args: Args): (proxy: Word.Table) => unknown {
  const { action, row, column, values, widths, shading, borders, border_color: color, border_width: width } =
    args;
  const { rows } = table;
  const columns = rows[0]!.length;
  const cellProxy = (cell: Paragraph[]): Word.TableCell => proxyOf(story, cell[0]!).parentTableCell;
  if (action.endsWith("_columns") || widths) {
    if (
      rows.some(({ length }) => length !== columns) ||
      descendants(table.element, /^w:(gridSpan|vMerge|hMerge)$/).length > 0
    ) {
      throw invalid("Word can add, delete and size columns only in a table without merged cells.");
    }
  }
  if (story.tracking && (action.endsWith("_columns") || action === "merge")) {
    throw invalid(`Word does not track ${action}. Switch tracking off for it with tracked_changes.`);
  }
  switch (action) {
    case "add_rows": {
      const model = numbered(rows, row ?? rows.length, "row");
      const { count = values?.length ?? 1 } = args;
      const cells = grid(values, count, model.length);
      const uncovered = model.find((cell) => !cell[0]!.covered) ?? model[0]!;
      return (proxy) =>
        row ? cellProxy(uncovered).insertRows("Before", count, cells) : proxy.addRows("End", count, cells);
    }
    case "add_columns": {
      const model = cellAt(table, 1, column ?? columns);
      const { count = values?.reduce((most, { length }) => Math.max(most, length), 1) ?? 1 } = args;
      if (columns + count > WORD_LIMITS.tableColumns) {
        throw invalid(`A table has at most ${WORD_LIMITS.tableColumns} columns.`);
      }
      const cells = grid(values, rows.length, count);
      return () => cellProxy(model).insertColumns(column ? "Before" : "After", count, cells);
    }
    case "delete_rows":
    case "delete_columns": {
      const [noun, first, all] = action === "delete_rows" ? ["row", row, rows] : ["column", column, rows[0]!];
      const { count = 1 } = args;
      numbered<unknown>(all, required(first, noun) + count - 1, noun);
      if (count === all.length) throw invalid(`That is every ${noun}. Use the delete action.`);
      return (proxy) => proxy[noun === "row" ? "deleteRows" : "deleteColumns"](first! - 1, count);
    }
    case "delete":
      return (proxy) => proxy.delete();
  }
  const { to_row = row ?? rows.length, to_column = column } = args;
  if (to_row < (row ?? 1) || to_column! < (column ?? 1)) {
    throw invalid("to_row and to_column cannot come before row and column.");
  }
  numbered(numbered(rows, to_row, "row"), to_column ?? 1, "column");
  if (action === "merge") {
    if (!supports("word_merge_cells")) throw unsupported("word_merge_cells");
    cellAt(table, required(row, "row"), required(column, "column"));
    if (to_row === row && to_column === column) {
      throw invalid("Give to_row or to_column for the last cell to merge.");
    }
    return (proxy) => proxy.mergeCells(row! - 1, column! - 1, to_row - 1, to_column! - 1);
  }
  if (!shading) {
    allowOnly(args, "format without shading", ["table", ...ARGUMENTS.format.slice(CORNERS.length)]);
  }
  if (!(shading ?? borders ?? color ?? width ?? widths)) {
    throw invalid("format needs borders, widths or shading.");
  }
  if (widths && widths.length !== columns) {
    throw invalid(`widths needs one number for each of the ${columns} columns.`);
  }
  const shaded = rows.slice((row ?? 1) - 1, to_row).flatMap((cells) =>
    cells.slice((column ?? 1) - 1, to_column)
  ).filter((cell) => !cell[0]!.covered);
  return (proxy) => {
    if (borders === "none" || borders === "outside") proxy.getBorder("All").type = "None";
    if (borders !== "none" && (borders ?? color ?? width)) {
      Object.assign(
        proxy.getBorder(borders === "outside" ? "Outside" : "All"),
        defined({ type: "Single", color, width }),
      );
    }
    widths?.forEach((points, at) => cellProxy(rows[0]![at]!).columnWidth = points);
    if (shading) { for (const cell of shaded) cellProxy(cell).shadingColor = shading; }
  };
}

export const tableExecutors: Executors<typeof tableOperations, Word.RequestContext> = {
  async tables(args, run) {
    const { action, table: number } = args;
    allowOnly(args, action, ["table", ...ARGUMENTS[action]]);
    const story = await readStory(run);
    if (action === "read" && !number) return report(story);
    const table = numbered(story.tables, required(number, "table"), "table");
    if (action === "read") return report(story, number);
    if (action === "set_cells") {
      return report((await rewrite(run, story, cellEdits(table, args))).after, number);
    }
    const queue = prepare(story, table, args);
    const after = await changeOnce(run, story, table.paragraphs, () => queue(tableProxyOf(story, table)));
    return action === "delete" ? { tables: [] } : report(after, number);
  },
};

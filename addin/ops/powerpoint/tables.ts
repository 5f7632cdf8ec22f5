import type { ArgsOf } from "../../../src/catalog/define.ts";
import { type contentOperations, MOST_TABLE_LINES } from "../../../src/catalog/powerpoint/content.ts";
import { frame, type ShapeData } from "../../../src/catalog/powerpoint/fields.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { supports } from "../../runtime/capabilities.ts";
import { editSlides } from "./support/changes.ts";
import { type DeckRun, openSlide, peekSlide, proxyOf } from "./support/deck.ts";
import { isPlaced, placeFor } from "./support/placement.ts";
import { assertArguments, assertAvailable, shapeProxy, toOffice } from "./support/requests.ts";
import { addShape } from "./support/shape_snapshot.ts";
import { cellsOf, findShapes, isCovered, label } from "./support/shapes.ts";
import { normalise } from "./support/text.ts";

type Args = ArgsOf<typeof contentOperations.tables>;
type Written = ShapeData & { undo?: string };

const FIGURE = /^[-+−(]?\p{Sc}?[\d.,\s]*\d\s?[%\p{Sc}]?\)?$/u;

export async function addTable(
  run: DeckRun,
  { action, slide_index, force, ...given }: Args,
): Promise<Written> {
  assertArguments(action, given, ["values"], ["font_size", ...Object.keys(frame)]);
  const columns = Math.max(...given.values!.map((row) => row.length));
  const values = given.values!.map((row) =>
    Array.from({ length: columns }, (_, c) => normalise(String(row[c] ?? "")))
  );
  // Taking a placeholder's place changes the slide, whose checkpoint must come from the whole file.
  const slide = await (isPlaced(given) ? peekSlide : openSlide)(run, slide_index);
  const { box, taken } = placeFor(slide, "table", given);
  const height = given.height ?? Math.min(box.height, values.length * (given.font_size ?? 18) * 2);
  const holdsFigures = (c: number): boolean =>
    values.length > 1 && values.slice(1).every((row) => !row[c] || FIGURE.test(row[c]));
  const add = (shapes: PowerPoint.ShapeCollection): PowerPoint.Shape => {
    // Cell properties among the options would cost the table its default style, so they are set afterwards.
    const shape = shapes.addTable(values.length, columns, { ...toOffice({ ...box, height }), values });
    for (let c = 0; c < columns; c++) {
      const alignsRight = c > 0 && holdsFigures(c) && supports("powerpoint_table_structure");
      for (let r = 0; r < values.length && (alignsRight || given.font_size); r++) {
        const cell = shape.getTable().getCellOrNullObject(r, c);
        if (alignsRight) cell.horizontalAlignment = "Right";
        if (given.font_size) cell.font.size = given.font_size;
      }
    }
    return shape;
  };
  if (!taken) return addShape(run, slide, "", add);

  let proxy: PowerPoint.Shape;
  const [result] = await editSlides(run, [slide], force, () => {
    shapeProxy(proxyOf(run, slide.id), taken).delete();
    proxy = add(proxyOf(run, slide.id).shapes).load("id");
  });
  return { ...findShapes(result!, [proxy!.id])[0]!.data, undo: result!.undo };
}

export async function editTable(
  run: DeckRun,
  { action, slide_index, force, ...given }: Args,
): Promise<Written> {
  const line = action.endsWith("rows") ? "row" : "column";
  const isDeletion = action.startsWith("delete");
  if (action === "set_cells") assertArguments(action, given, ["shape_id", "values"], ["row", "column"]);
  else {
    assertArguments(action, given, isDeletion ? ["shape_id", line] : ["shape_id"], [line, "count"]);
    assertAvailable("powerpoint_table_structure");
  }
  const slide = await openSlide(run, slide_index);
  const shape = findShapes(slide, [given.shape_id!])[0]!;
  if (!shape.data.values) throw new BridgeError("target_not_found", `${label(shape)} is no table.`);
  const cells = cellsOf(shape.element);
  const size = { row: cells.length, column: cells[0]!.length };
  const refuse = (problem: string): BridgeError =>
    new BridgeError(
      "target_not_found",
      `${problem}: the table has ${size.row} rows and ${size.column} columns.`,
    );

  const { values = [], row = 1, column = 1, count = 1 } = given;
  const writes = values.flatMap((each, r) =>
    each.flatMap((value, c) =>
      value === null ? [] : { r: row - 1 + r, c: column - 1 + c, text: String(value) }
    )
  );
  for (const { r, c } of writes) {
    const cell = cells[r]?.[c];
    const place = `Row ${r + 1}, column ${c + 1}`;
    if (!cell) throw refuse(`${place} does not exist`);
    if (isCovered(cell)) {
      throw new BridgeError("would_overwrite", `${place} is merged into an earlier cell. Give null for it.`);
    }
  }
  const at = (given[line] ?? size[line] + 1) - 1;
  if (action !== "set_cells") {
    if (at + (isDeletion ? count : 0) > size[line]) throw refuse(`That is past the last ${line}`);
    const left = size[line] + (isDeletion ? -count : count);
    if (left < 1 || left > MOST_TABLE_LINES) throw refuse(`There must be 1 to ${MOST_TABLE_LINES} ${line}s`);
  }

  const [result] = await editSlides(run, [slide], force, () => {
    const table = shapeProxy(proxyOf(run, slide.id), shape).getTable();
    for (const { r, c, text } of writes) table.getCellOrNullObject(r, c).text = normalise(text);
    if (action === "set_cells") return;
    const lines = line === "row" ? table.rows : table.columns;
    if (!isDeletion) lines.add(at < size[line] ? at : undefined, count);
    for (let n = isDeletion ? count : 0; n > 0; n--) lines.getItemAt(at + n - 1).delete();
  });
  return { ...findShapes(result!, [shape.data.id])[0]!.data, undo: result!.undo };
}

import { parseStructRef, stringifyStructRef, tokenTypes } from "@borgar/fx";
import { addChild, attribute, child, children, relationshipId } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { type Place, resolveReference } from "../formula/references.ts";
import { type Area, areaAt, cellsAddress, height, overlaps, sheetAddress, width } from "./area.ts";
import { sameName } from "./book.ts";
import { assertAllowed, writeInputs } from "./editing.ts";
import { recalculateUsers, VALID_NAME } from "./names.ts";
import { addPart, removePart, SPREADSHEET_TYPE } from "./parts.ts";
import { adoptHeaders, alreadyExists, rewriteFormulas } from "./renaming.ts";
import { drop, ensureChild, linkTo, section, setAttributes, tidyList } from "./sections.ts";
import { SPREADSHEET_NAMESPACE } from "./styles.ts";
import { TablePart } from "./table.ts";

function assertRoom({ sheet, area }: Place, table?: TablePart): void {
  assertAllowed(sheet);
  // An overlap with another table is an error (the typings). Assumed: the code.
  if (sheet.tables.some((other) => other !== table && overlaps(other.area, area))) {
    throw invalidArgument("A table cannot overlap another table.");
  }
  if (height(area) < 2 || sheet.merges.some((merge) => overlaps(merge, area))) {
    throw notImplemented("a table over merges or a single row");
  }
}

function setArea(table: TablePart, area: Area): void {
  table.edit((root) => {
    root.setAttribute("ref", cellsAddress(area));
    const totals = Number(attribute(root, "totalsRowCount") ?? 0);
    child(root, "autoFilter")?.setAttribute("ref", cellsAddress({ ...area, bottom: area.bottom - totals }));
    const list = child(root, "tableColumns")!;
    children(list).slice(width(area)).forEach(drop);
    const lastId = Math.max(0, ...table.columns.map(({ id }) => id));
    for (let index = children(list).length; index < width(area); index++) {
      addChild(list, "tableColumn", { id: lastId + index + 1, name: `?${index}` });
    }
    tidyList(list);
  });
  if (table.headerRow) adoptHeaders(table, table.headerRow);
  recalculateUsers(table.sheet.book, table.name);
}

export function addTable({ sheet, area }: Place): TablePart {
  assertRoom({ sheet, area });
  const { book } = sheet;
  let id = Math.max(0, ...book.tables.map(({ root }) => Number(attribute(root, "id")))) + 1;
  while (book.findTable(`Table${id}`)) id++;
  const xml =
    `<table xmlns="${SPREADSHEET_NAMESPACE}" id="${id}" name="Table${id}" displayName="Table${id}" ref="A1">` +
    '<autoFilter ref="A1"/><tableColumns count="0"/><tableStyleInfo name="TableStyleMedium2" showRowStripes="1"/></table>';
  const part = addPart(
    book.contents,
    sheet.path,
    "table",
    "xl/tables/table1.xml",
    `${SPREADSHEET_TYPE}.table`,
    xml,
  );
  const list = section(sheet, "tableParts");
  linkTo(addChild(list, "tablePart"), part.id);
  tidyList(list);
  const table = new TablePart(sheet, part.path);
  sheet.tables.push(table);
  setArea(table, area);
  return table;
}

export function resizeTable(table: TablePart, area: Area): void {
  assertRoom({ sheet: table.sheet, area }, table);
  // The typings.
  if (area.top !== table.area.top || !overlaps(area, table.area)) throw invalidArgument();
  if (area.left !== table.area.left || table.hasTotals) {
    throw notImplemented("resizing a table's left edge or past its totals");
  }
  setArea(table, area);
}

export function renameTable(table: TablePart, name: string): void {
  const { book } = table.sheet;
  if (!VALID_NAME.test(name)) throw invalidArgument();
  if ((book.findTable(name) ?? table) !== table || book.findName(name, table.sheet)) throw alreadyExists();
  rewriteFormulas(book, ({ type, value }) => {
    if (type === tokenTypes.REF_NAMED && sameName(value, table.name)) return name;
    const reference = type === tokenTypes.REF_STRUCT ? parseStructRef(value) : undefined;
    return reference && sameName(reference.table ?? "", table.name)
      ? stringifyStructRef({ ...reference, table: name })
      : value;
  });
  table.edit((root) => setAttributes(root, { name, displayName: name }));
  recalculateUsers(book, name);
}

export function styleTable(table: TablePart, name: string, value: string): void {
  assertAllowed(table.sheet);
  table.edit((root) =>
    setAttributes(ensureChild(root, "tableStyleInfo", ["extLst"]), { [name]: value || undefined })
  );
}

/** Assumed: as in the grid, a new total row has a label and the last column's sum. */
export function showTotals(table: TablePart, show: boolean): void {
  if (show === table.hasTotals) return;
  const { sheet, area } = table;
  const row = areaAt(area.bottom + Number(show), area.left, 1, width(area));
  if (show && sheet.usedArea(row, true)) throw notImplemented("pushing cells down for a total row");
  table.edit((root) => {
    setAttributes(root, { totalsRowCount: show ? 1 : undefined });
    const columns = children(child(root, "tableColumns"));
    if (columns.length > 1) setAttributes(columns[0]!, { totalsRowLabel: show ? "Total" : undefined });
    setAttributes(columns.at(-1)!, { totalsRowFunction: show ? "sum" : undefined });
  });
  setArea(table, { ...area, bottom: area.bottom + (show ? 1 : -1) });
  const sum = `=SUBTOTAL(109,${
    stringifyStructRef({ table: table.name, columns: [table.columns.at(-1)!.name] })
  })`;
  writeInputs(
    sheet,
    row,
    (_, column) => !show ? "" : column === area.right ? sum : column === area.left ? "Total" : null,
  );
}

/** References to the table become addresses. Its style is not turned into cell formats, as Excel's is. */
export function removeTable(table: TablePart): void {
  const { sheet, sheet: { book } } = table;
  assertAllowed(sheet);
  rewriteFormulas(book, ({ type, value }, { cell }) => {
    const name = type === tokenTypes.REF_STRUCT
      ? parseStructRef(value)?.table || cell?.sheet.tableAt(cell.area)?.name
      : value;
    if (
      (type !== tokenTypes.REF_STRUCT && type !== tokenTypes.REF_NAMED) || !sameName(name ?? "", table.name)
    ) return value;
    const place = resolveReference(value, cell ?? table);
    return place
      ? sheetAddress(sheet.name, place.area).replace(/([A-Z]+)(\d+)(?=:|$)/g, "$$$1$$$2")
      : "#REF!";
  });
  sheet.tables.splice(sheet.tables.indexOf(table), 1);
  const [id, list] = [removePart(book.contents, sheet.path, table.path), section(sheet, "tableParts")];
  drop(children(list).find((part) => relationshipId(part) === id));
  tidyList(list);
  book.calculator.forgetDependencies();
}

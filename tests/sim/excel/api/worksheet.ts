import type { Caller } from "../../host/application.ts";
import { addChild, attribute, child, children, descendants, isTrue } from "../../ooxml/xml.ts";
import { HostError, invalidArgument, itemNotFound, notImplemented } from "../../protocol/errors.ts";
import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import { resolveReference } from "../formula/references.ts";
import { areaAt, WHOLE_SHEET } from "../model/area.ts";
import type { Book } from "../model/book.ts";
import type { Sheet } from "../model/sheet.ts";
import { readColor, storedColor } from "../model/colors.ts";
import { setStandardWidth, standardWidth } from "../model/layout.ts";
import { renameSheet } from "../model/renaming.ts";
import { drop, section, setAttributes } from "../model/sections.ts";
import { addSheet, copySheet, deleteSheet, moveSheet, setVisibility } from "../model/tabs.ts";
import { AutoFilter } from "./auto_filter.ts";
import { CommentCollection } from "./comment.ts";
import { editView, viewOf, WorksheetFreezePanes } from "./freeze_panes.ts";
import { pageLayout } from "./page_layout.ts";
import { RangeAreas } from "./range_areas.ts";
import { ChartCollection } from "./chart.ts";
import { hostObject } from "./host_object.ts";
import { guid } from "./ids.ts";
import { NamedItemCollection } from "./named_item.ts";
import { PivotTableCollection } from "./pivot_table.ts";
import { Range } from "./range.ts";
import { TableCollection } from "./table.ts";

export class Worksheet extends HostObject {
  constructor(private readonly caller: Caller, private readonly sheet: Sheet) {
    super();
  }

  get id(): string {
    return guid(1, attribute(this.sheet.entry, "sheetId"));
  }

  get name(): string {
    return this.sheet.name;
  }

  set name(name: string) {
    renameSheet(this.sheet, name);
  }

  get showGridlines(): boolean {
    return isTrue(attribute(viewOf(this.sheet), "showGridLines") ?? "1");
  }

  set showGridlines(show: boolean) {
    editView(this.sheet).setAttribute("showGridLines", String(Number(show)));
  }

  get showHeadings(): boolean {
    return isTrue(attribute(viewOf(this.sheet), "showRowColHeaders") ?? "1");
  }

  set showHeadings(show: boolean) {
    editView(this.sheet).setAttribute("showRowColHeaders", String(Number(show)));
  }

  /** Null for a hidden sheet (the typings). */
  get tabColor(): string | null {
    const color = child(child(this.sheet.root, "sheetPr"), "tabColor");
    return this.sheet.isVisible ? readColor(this.sheet.book, color) ?? "" : null;
  }

  set tabColor(color: string) {
    const properties = section(this.sheet, "sheetPr");
    drop(child(properties, "tabColor"));
    if (color) addChild(properties, "tabColor", storedColor(color), children(properties)[0]);
  }

  get standardWidth(): number {
    return standardWidth(this.sheet);
  }

  set standardWidth(characters: number) {
    setStandardWidth(this.sheet, characters);
  }

  get freezePanes(): WorksheetFreezePanes {
    return new WorksheetFreezePanes(this.getRange());
  }

  get pageLayout(): HostObject {
    return pageLayout(this.getRange());
  }

  get autoFilter(): AutoFilter {
    return new AutoFilter(this.getRange());
  }

  get comments(): CommentCollection {
    return new CommentCollection([this.getRange()]);
  }

  get notes(): HostObject {
    const { book: { contents }, path } = this.sheet;
    const notes = contents.related(path, "comments").flatMap((part) =>
      descendants(contents.xml(part), "comment")
    );
    return hostObject("NoteCollection", { getCount: () => notes.length });
  }

  /** Areas are joined by the system's list separator only (OfficeDev/office-js#1167, #1985). */
  getRanges(address: string): RangeAreas {
    const parts = address.split(this.sheet.book.listSeparator);
    if (parts.some((part) => /[,;]/.test(part))) throw invalidArgument();
    return new RangeAreas(parts.map((each) => this.getRange(each.trim())));
  }

  copy(positionType: string, relativeTo?: Worksheet): Worksheet {
    if (positionType !== "After" || !relativeTo) {
      throw notImplemented("copying a sheet anywhere but after another");
    }
    const copy = copySheet(this.sheet);
    moveSheet(copy, relativeTo.position + 1);
    return new Worksheet(this.caller, copy);
  }

  delete(): void {
    deleteSheet(this.sheet);
  }

  /** Assumed: chart sheets are not counted. */
  get position(): number {
    return this.sheet.book.sheets.indexOf(this.sheet);
  }

  set position(position: number) {
    moveSheet(this.sheet, position);
  }

  get visibility(): string {
    if (this.sheet.isVisible) return "Visible";
    return attribute(this.sheet.entry, "state") === "veryHidden" ? "VeryHidden" : "Hidden";
  }

  set visibility(visibility: string) {
    setVisibility(this.sheet, visibility);
  }

  get protection(): WorksheetProtection {
    return new WorksheetProtection(this.sheet);
  }

  get names(): NamedItemCollection {
    return new NamedItemCollection(this.caller, this.sheet.book, this.sheet);
  }

  get tables(): TableCollection {
    return new TableCollection(this.caller, () => this.sheet.tables);
  }

  get charts(): ChartCollection {
    return new ChartCollection(this.getRange());
  }

  get pivotTables(): PivotTableCollection {
    return new PivotTableCollection(this.caller, () => [this.sheet]);
  }

  /** Assumed: a hidden sheet cannot be activated, or have its cells selected. */
  activate(): void {
    if (!this.sheet.isVisible) throw new HostError("InvalidOperation", "The worksheet is hidden.");
    this.sheet.book.activeSheet = this.sheet;
  }

  getNextOrNullObject(visibleOnly = false): Worksheet | null {
    const next = this.sheet.book.sheets.slice(this.position + 1).find((sheet) =>
      sheet.isVisible || !visibleOnly
    );
    return next ? new Worksheet(this.caller, next) : null;
  }

  getNext(visibleOnly = false): Worksheet {
    return this.getNextOrNullObject(visibleOnly) ?? itemNotFound();
  }

  /** Takes an address or a name (the typings). Assumed: one on another sheet is InvalidArgument. */
  getRange(address?: string): Range {
    const { caller, sheet } = this;
    if (address === undefined) return new Range(caller, sheet, WHOLE_SHEET);
    const place = resolveReference(address, { sheet, area: areaAt(0, 0) });
    if (place?.sheet !== sheet) throw invalidArgument();
    return new Range(caller, sheet, place.area);
  }

  getRangeByIndexes(row: number, column: number, rowCount: number, columnCount: number): Range {
    return new Range(this.caller, this.sheet, areaAt(row, column, rowCount, columnCount));
  }

  getUsedRangeOrNullObject(valuesOnly = false): Range | null {
    return this.getRange().getUsedRangeOrNullObject(valuesOnly);
  }

  /** A blank sheet gives A1 (the typings). */
  getUsedRange(valuesOnly = false): Range {
    return this.getUsedRangeOrNullObject(valuesOnly) ?? this.getRange("A1");
  }
}

class WorksheetProtection extends HostObject {
  constructor(private readonly sheet: Sheet) {
    super();
  }

  get protected(): boolean {
    return this.sheet.protection !== undefined;
  }

  protect(options?: unknown, password?: string): void {
    if (options || password) throw notImplemented("protecting with options or a password");
    setAttributes(section(this.sheet, "sheetProtection"), { sheet: true, objects: true, scenarios: true });
  }
}

export class WorksheetCollection extends NamedCollection<Worksheet> {
  constructor(private readonly caller: Caller, private readonly book: Book) {
    super();
  }

  get items(): Worksheet[] {
    return this.book.sheets.map((sheet) => new Worksheet(this.caller, sheet));
  }

  add(name?: string): Worksheet {
    return new Worksheet(this.caller, addSheet(this.book, name));
  }

  getActiveWorksheet(): Worksheet {
    return new Worksheet(this.caller, this.book.activeSheet);
  }

  getFirst(visibleOnly = false): Worksheet {
    return this.items.find(({ visibility }) => visibility === "Visible" || !visibleOnly) ?? itemNotFound();
  }
}

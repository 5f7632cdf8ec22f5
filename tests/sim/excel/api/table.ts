import type { Caller } from "../../host/application.ts";
import { attribute, child, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, itemNotFound, notImplemented } from "../../protocol/errors.ts";
import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import type { Area } from "../model/area.ts";
import type { TablePart } from "../model/table.ts";
import {
  addTable,
  removeTable,
  renameTable,
  resizeTable,
  showTotals,
  styleTable,
} from "../model/table_edits.ts";
import { AutoFilter } from "./auto_filter.ts";
import { guid } from "./ids.ts";
import { Range } from "./range.ts";
import { Worksheet } from "./worksheet.ts";

/** What a table and one of its columns have in common. */
abstract class TableRegion extends HostObject {
  constructor(protected readonly caller: Caller, readonly part: TablePart) {
    super();
  }

  protected abstract narrow(rows: Area): Area;

  getRange(): Range {
    return this.range(this.part.area);
  }

  getDataBodyRange(): Range {
    return this.range(this.part.body);
  }

  /** Assumed: ItemNotFound when the header row is turned off. */
  getHeaderRowRange(): Range {
    return this.range(this.part.headerRow ?? itemNotFound());
  }

  private range(rows: Area): Range {
    return new Range(this.caller, this.part.sheet, this.narrow(rows));
  }
}

export class Table extends TableRegion {
  get id(): string {
    return guid(2, attribute(this.part.root, "id"));
  }

  get name(): string {
    return this.part.name;
  }

  set name(name: string) {
    renameTable(this.part, name);
  }

  get style(): string {
    return attribute(child(this.part.root, "tableStyleInfo"), "name") ?? "";
  }

  /** Assumed: an empty name means no style, as in VBA. */
  set style(name: string) {
    if (!/^(TableStyle(Light([1-9]|1\d|2[01])|Medium([1-9]|1\d|2[0-8])|Dark([1-9]|1[01])))?$/.test(name)) {
      throw invalidArgument();
    }
    styleTable(this.part, "name", name);
  }

  get showBandedRows(): boolean {
    return isTrue(attribute(child(this.part.root, "tableStyleInfo"), "showRowStripes"));
  }

  set showBandedRows(show: boolean) {
    styleTable(this.part, "showRowStripes", String(Number(show)));
  }

  get autoFilter(): AutoFilter {
    return new AutoFilter(this.getRange(), this.part);
  }

  resize(range: Range): void {
    resizeTable(this.part, range.area);
  }

  convertToRange(): Range {
    removeTable(this.part);
    return this.getRange();
  }

  get showHeaders(): boolean {
    return this.part.hasHeaders;
  }

  get showTotals(): boolean {
    return this.part.hasTotals;
  }

  set showTotals(show: boolean) {
    showTotals(this.part, show);
  }

  get worksheet(): Worksheet {
    return new Worksheet(this.caller, this.part.sheet);
  }

  get columns(): TableColumnCollection {
    return new TableColumnCollection(this.caller, this.part);
  }

  protected narrow(rows: Area): Area {
    return rows;
  }
}

class TableColumn extends TableRegion {
  constructor(caller: Caller, part: TablePart, readonly index: number) {
    super(caller, part);
  }

  get id(): number {
    return this.part.columns[this.index]!.id;
  }

  get name(): string {
    return this.part.columns[this.index]!.name;
  }

  protected narrow(rows: Area): Area {
    return { ...rows, left: rows.left + this.index, right: rows.left + this.index };
  }
}

class TableColumnCollection extends NamedCollection<TableColumn> {
  constructor(private readonly caller: Caller, private readonly part: TablePart) {
    super();
  }

  get items(): TableColumn[] {
    return this.part.columns.map((_, index) => new TableColumn(this.caller, this.part, index));
  }
}

export class TableCollection extends NamedCollection<Table> {
  constructor(private readonly caller: Caller, private readonly parts: () => TablePart[]) {
    super();
  }

  add(range: Range, hasHeaders: boolean): Table {
    if (typeof range === "string" || !hasHeaders) {
      throw notImplemented("a table from an address, or without headers");
    }
    return new Table(this.caller, addTable(range));
  }

  get items(): Table[] {
    return this.parts().map((part) => new Table(this.caller, part));
  }
}

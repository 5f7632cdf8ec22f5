import type { Caller } from "../../host/application.ts";
import { attribute } from "../../ooxml/xml.ts";
import { itemNotFound } from "../../protocol/errors.ts";
import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import type { Area } from "../model/area.ts";
import type { TablePart } from "../model/table.ts";
import { guid } from "./ids.ts";
import { Range } from "./range.ts";
import { Worksheet } from "./worksheet.ts";

/** What a table and one of its columns have in common. */
abstract class TableRegion extends HostObject {
  constructor(protected readonly caller: Caller, protected readonly part: TablePart) {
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

class Table extends TableRegion {
  get id(): string {
    return guid(2, attribute(this.part.root, "id"));
  }

  get name(): string {
    return this.part.name;
  }

  get showHeaders(): boolean {
    return this.part.hasHeaders;
  }

  get showTotals(): boolean {
    return this.part.hasTotals;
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

  get items(): Table[] {
    return this.parts().map((part) => new Table(this.caller, part));
  }
}

import { attribute } from "../../ooxml/xml.ts";
import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import type { Sheet } from "../model/sheet.ts";
import { guid } from "./ids.ts";

class PivotTable extends HostObject {
  constructor(private readonly sheet: Sheet, private readonly path: string) {
    super();
  }

  get id(): string {
    return guid(4, this.path.replace(/\D/g, ""));
  }

  get name(): string {
    return attribute(this.sheet.book.contents.xml(this.path), "name") ?? "";
  }
}

export class PivotTableCollection extends NamedCollection<PivotTable> {
  constructor(private readonly sheets: () => Sheet[]) {
    super();
  }

  get items(): PivotTable[] {
    return this.sheets().flatMap((sheet) =>
      sheet.book.contents.related(sheet.path, "pivotTable").map((path) => new PivotTable(sheet, path))
    );
  }
}

import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import { type ChartPart, chartsOf, chartTypeOf } from "../model/charts.ts";
import type { Sheet } from "../model/sheet.ts";
import { guid } from "./ids.ts";

class Chart extends HostObject {
  constructor(private readonly sheet: Sheet, private readonly part: ChartPart) {
    super();
  }

  get id(): string {
    return guid(3, this.part.id);
  }

  get name(): string {
    return this.part.name;
  }

  get chartType(): string {
    return chartTypeOf(this.sheet.book.contents.xml(this.part.path));
  }
}

export class ChartCollection extends NamedCollection<Chart> {
  constructor(private readonly sheet: Sheet) {
    super();
  }

  get items(): Chart[] {
    return chartsOf(this.sheet).map((part) => new Chart(this.sheet, part));
  }
}

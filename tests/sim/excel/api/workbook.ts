import type { Caller } from "../../host/application.ts";
import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import type { Book } from "../model/book.ts";
import { CommentCollection } from "./comment.ts";
import { RangeAreas } from "./range_areas.ts";
import { Functions } from "./functions.ts";
import { NamedItemCollection } from "./named_item.ts";
import { PivotTableCollection } from "./pivot_table.ts";
import { Range } from "./range.ts";
import { TableCollection } from "./table.ts";
import { WorksheetCollection } from "./worksheet.ts";

const CALCULATION_MODES: Record<string, string> = { manual: "Manual", autoNoTable: "AutomaticExceptTables" };

export class Workbook extends HostObject {
  constructor(private readonly caller: Caller, private readonly book: Book) {
    super();
  }

  get name(): string {
    return this.caller.documentName;
  }

  get application(): Application {
    return new Application(this.caller, this.book);
  }

  get functions(): Functions {
    return new Functions(this.book);
  }

  get worksheets(): WorksheetCollection {
    return new WorksheetCollection(this.caller, this.book);
  }

  get names(): NamedItemCollection {
    return new NamedItemCollection(this.caller, this.book);
  }

  get tables(): TableCollection {
    return new TableCollection(this.caller, () => this.book.tables);
  }

  get pivotTables(): PivotTableCollection {
    return new PivotTableCollection(this.caller, () => this.book.sheets);
  }

  getSelectedRange(): Range {
    const sheet = this.book.activeSheet;
    return new Range(this.caller, sheet, sheet.selection);
  }

  getSelectedRanges(): RangeAreas {
    return new RangeAreas([this.getSelectedRange()]);
  }

  get comments(): CommentCollection {
    return new CommentCollection(this.worksheets.items.map((sheet) => sheet.getRange()));
  }

  /** Files are never written to; tests see the call in `stats.calledMembers`. */
  save(): void {}

  /** There is no keyboard to take; tests see the call in `stats.calledMembers`. */
  focus(): void {}

  _RegisterActivatedEvent(): void {
    this.caller.subscriptions.add("Workbook.onActivated");
  }

  _UnregisterActivatedEvent(): void {
    this.caller.subscriptions.delete("Workbook.onActivated");
  }
}

class Application extends HostObject {
  constructor(private readonly caller: Caller, private readonly book: Book) {
    super();
  }

  get calculationMode(): string {
    return CALCULATION_MODES[this.book.calculationMode] ?? "Automatic";
  }

  get activeWindow(): Window {
    return new Window(this.caller.documentName);
  }

  get windows(): WindowCollection {
    return new WindowCollection([this.activeWindow]);
  }
}

class WindowCollection extends HostCollection<Window> {
  constructor(private readonly open: Window[]) {
    super();
  }

  get items(): Window[] {
    return this.open;
  }
}

class Window extends HostObject {
  constructor(private readonly title: string) {
    super();
  }

  /** Assumed to be the workbook's name, as a window's caption is in VBA. */
  get name(): string {
    return this.title;
  }

  /** There is no window to raise; tests see the call in `stats.calledMembers`. */
  activate(): void {}
}

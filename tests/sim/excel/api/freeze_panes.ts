import { addChild, attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { cellAddress, LAST_COLUMN, LAST_ROW } from "../model/area.ts";
import { drop, section, setAttributes } from "../model/sections.ts";
import type { Sheet } from "../model/sheet.ts";
import type { Range } from "./range.ts";

export function viewOf(sheet: Sheet): Element | undefined {
  return child(child(sheet.root, "sheetViews"), "sheetView");
}

export function editView(sheet: Sheet): Element {
  const views = section(sheet, "sheetViews");
  return viewOf(sheet) ?? addChild(views, "sheetView", { workbookViewId: 0 });
}

export class WorksheetFreezePanes extends HostObject {
  constructor(private readonly whole: Range) {
    super();
  }

  /** Assumed: frozen rows alone are reported as whole rows, and columns likewise. */
  getLocationOrNullObject(): Range | null {
    const pane = child(viewOf(this.whole.sheet), "pane");
    if (!attribute(pane, "state")?.startsWith("frozen")) return null;
    const [rows, columns] = ["ySplit", "xSplit"].map((name) => Number(attribute(pane, name) ?? 0));
    return this.whole.at({
      top: 0,
      left: 0,
      bottom: rows ? rows - 1 : LAST_ROW,
      right: columns ? columns - 1 : LAST_COLUMN,
    });
  }

  freezeAt({ area }: Range): void {
    this.freeze(area.bottom + 1, area.right + 1);
  }

  freezeRows(count = 1): void {
    this.freeze(count, 0);
  }

  freezeColumns(count = 1): void {
    this.freeze(0, count);
  }

  unfreeze(): void {
    const view = editView(this.whole.sheet);
    children(view).filter((element) => element.localName === "pane" || element.hasAttribute("pane")).forEach(
      drop,
    );
  }

  private freeze(rows: number, columns: number): void {
    this.unfreeze();
    const view = editView(this.whole.sheet);
    setAttributes(addChild(view, "pane", {}, children(view)[0]), {
      xSplit: columns || undefined,
      ySplit: rows || undefined,
      topLeftCell: cellAddress(rows, columns),
      activePane: (rows ? "bottom" : "top") + (columns ? "Right" : "Left"),
      state: "frozen",
    });
  }
}

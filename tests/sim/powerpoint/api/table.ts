import { attribute, child, children, descendants, type Element, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import { at, detach, DRAWING, EMU_PER_POINT, type Frame, frameMarkup, textBody } from "../model/markup.ts";
import type { Page } from "../model/page.ts";
import { replaceText, textIn } from "../model/text.ts";
import { Story, TextRange } from "./text.ts";

/** Medium Style 2, Accent 1: what a user's new table has, and so `addTable`'s (the typings). */
const DEFAULT_STYLE = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}";

function cellMarkup(text?: string): string {
  return `<a:tc>${textBody(text, undefined, "a")}<a:tcPr/></a:tc>`;
}

export function tableMarkup(id: number, frame: Frame, values: string[][]): string {
  const share = (points: number, parts: unknown[]) => Math.round(points * EMU_PER_POINT / parts.length);
  const grid = values[0]!.map(() => `<a:gridCol w="${share(frame.width, values[0]!)}"/>`).join("");
  const rows = values.map((row) =>
    `<a:tr h="${share(frame.height, values)}">${row.map(cellMarkup).join("")}</a:tr>`
  );
  return `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${id}" name="Table ${
    id - 1
  }"/><p:cNvGraphicFramePr/><p:nvPr/>` +
    `</p:nvGraphicFramePr><p:xfrm>${
      frameMarkup(frame)
    }</p:xfrm><a:graphic><a:graphicData uri="${DRAWING}/table">` +
    `<a:tbl><a:tblPr firstRow="1" bandRow="1"><a:tableStyleId>${DEFAULT_STYLE}</a:tableStyleId></a:tblPr>` +
    `<a:tblGrid>${grid}</a:tblGrid>${rows.join("")}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`;
}

function isCovered(cell: Element): boolean {
  return isTrue(attribute(cell, "hMerge")) || isTrue(attribute(cell, "vMerge"));
}

class TableCell extends HostObject {
  constructor(private readonly range: TextRange) {
    super();
  }

  get text(): string {
    return this.range.text;
  }

  set text(text: string) {
    this.range.text = text;
  }

  get font(): HostObject {
    return this.range.font;
  }

  get horizontalAlignment(): string {
    return this.range.paragraphFormat.horizontalAlignment;
  }

  set horizontalAlignment(name: string) {
    this.range.paragraphFormat.horizontalAlignment = name;
  }
}

class Line extends HostObject {
  constructor(private readonly className: string, private readonly remove: () => void) {
    super();
  }

  override get apiClass(): string {
    return this.className;
  }

  delete(): void {
    this.remove();
  }
}

/** A table's rows or its columns. */
class Lines extends HostCollection<Line> {
  constructor(
    private readonly kind: "Row" | "Column",
    private readonly page: Page,
    private readonly table: Element,
  ) {
    super();
  }

  override get apiClass(): string {
    return `Table${this.kind}Collection`;
  }

  get items(): Line[] {
    return this.lines.map((line) =>
      new Line(`Table${this.kind}`, () => this.change(() => line.forEach(detach)))
    );
  }

  /** Assumed: new lines are empty and look like the one that was at the index, or the last. */
  add(index = -1, count = 1): void {
    if (index < -1 || count < 0) throw invalidArgument();
    const isLast = index === -1 || index >= this.count;
    this.change(() => {
      for (const model of this.lines[isLast ? this.count - 1 : index]!) {
        for (let n = 0; n < (count || 1); n++) {
          const copy = model.cloneNode(true) as Element;
          descendants(copy, "extLst").forEach(detach);
          for (const body of descendants(copy, "txBody")) replaceText(body, 0, textIn(body).length, "");
          model.parentNode!.insertBefore(copy, isLast ? model.nextSibling : model);
        }
      }
    });
  }

  /** The elements that make up each line. */
  private get lines(): Element[][] {
    const rows = children(this.table, "tr");
    if (this.kind === "Row") return rows.map((row) => [row]);
    return children(child(this.table, "tblGrid")).map((
      column,
      c,
    ) => [column, ...rows.map((row) => children(row, "tc")[c]!)]);
  }

  private change(edit: () => void): void {
    if (descendants(this.table, "tc").some(isCovered)) {
      throw notImplemented("rows and columns of a merged table");
    }
    this.page.touch();
    edit();
    const size = this.lines.reduce(
      (sum, [line]) => sum + Number(attribute(line, this.kind === "Row" ? "h" : "w")),
      0,
    );
    const frame = this.table.parentNode!.parentNode!.parentNode as Element;
    at(frame, "xfrm", "ext")!.setAttribute(this.kind === "Row" ? "cy" : "cx", String(size));
  }
}

export class Table extends HostObject {
  constructor(private readonly page: Page, private readonly table: Element) {
    super();
  }

  get rows(): Lines {
    return new Lines("Row", this.page, this.table);
  }

  get columns(): Lines {
    return new Lines("Column", this.page, this.table);
  }

  /** Source: work-with-tables.md, for the covered cells of a merged area. */
  getCellOrNullObject(row: number, column: number): TableCell | null {
    const cell = children(children(this.table, "tr")[row], "tc")[column];
    return cell && !isCovered(cell) ? new TableCell(new TextRange(new Story(this.page, cell))) : null;
  }
}

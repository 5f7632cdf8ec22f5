import { attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { type Area, parseArea } from "./area.ts";
import type { Sheet } from "./sheet.ts";
import { decodeEscapes, encodeEscapes } from "./strings.ts";

/** A table's part of the package. */
export class TablePart {
  area!: Area;
  name!: string;
  hasHeaders!: boolean;
  hasTotals!: boolean;
  columns!: Array<{ id: number; name: string }>;

  constructor(readonly sheet: Sheet, readonly path: string) {
    this.read();
  }

  /** Changes the part. */
  edit(change: (root: Element) => void): void {
    change(this.sheet.book.contents.edit(this.path));
    this.read();
  }

  private read(): void {
    const { root } = this;
    this.area = parseArea(attribute(root, "ref"));
    this.name = attribute(root, "displayName") ?? "";
    this.hasHeaders = attribute(root, "headerRowCount") !== "0";
    this.hasTotals = Number(attribute(root, "totalsRowCount") ?? 0) > 0;
    this.columns = children(child(root, "tableColumns")).map((column) => ({
      id: Number(attribute(column, "id")),
      name: decodeEscapes(attribute(column, "name") ?? ""),
    }));
  }

  get root(): Element {
    return this.sheet.book.contents.xml(this.path);
  }

  get headerRow(): Area | undefined {
    return this.hasHeaders ? { ...this.area, bottom: this.area.top } : undefined;
  }

  get totalsRow(): Area | undefined {
    return this.hasTotals ? { ...this.area, top: this.area.bottom } : undefined;
  }

  get body(): Area {
    const { top, bottom } = this.area;
    return { ...this.area, top: top + Number(this.hasHeaders), bottom: bottom - Number(this.hasTotals) };
  }

  /** -1 if there is no such column. */
  columnIndex(name: string): number {
    return this.columns.findIndex((column) => column.name.toLowerCase() === name.toLowerCase());
  }

  setColumnName(index: number, name: string): void {
    this.columns[index]!.name = name;
    const element = children(child(this.sheet.book.contents.edit(this.path), "tableColumns"))[index];
    element?.setAttribute("name", encodeEscapes(name).replaceAll("\n", "_x000a_"));
  }
}

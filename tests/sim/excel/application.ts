import type { Caller, OfficeApplication } from "../host/application.ts";
import type { Package } from "../ooxml/package.ts";
import { Workbook } from "./api/workbook.ts";
import { type Place, resolveReference } from "./formula/references.ts";
import { Book } from "./model/book.ts";
import { writeInputs } from "./model/editing.ts";
import type { Input } from "./model/input.ts";
import { renameSheet } from "./model/renaming.ts";
import type { Sheet } from "./model/sheet.ts";

export class ExcelApplication implements OfficeApplication {
  private readonly book: Book;

  constructor(contents: Package) {
    this.book = new Book(contents);
  }

  /** For the things that a person can only do in Excel. */
  static of(application: OfficeApplication): ExcelApplication {
    if (application instanceof ExcelApplication) return application;
    throw new Error("Only a workbook has cells and sheets.");
  }

  root(caller: Caller): Workbook {
    return new Workbook(caller, this.book);
  }

  save(): Uint8Array {
    return this.book.save();
  }

  userTypes(sheetName: string, address: string, input: Input): void {
    const { sheet, area } = this.find(address, this.sheetNamed(sheetName));
    writeInputs(sheet, area, () => input);
  }

  /** An address with a sheet name also switches to that sheet. */
  userSelects(address: string): void {
    const { sheet, area } = this.find(address, this.book.activeSheet);
    this.book.activeSheet = sheet;
    sheet.selection = area;
  }

  setListSeparator(separator: string): void {
    this.book.listSeparator = separator;
  }

  userRenamesSheet(oldName: string, newName: string): void {
    renameSheet(this.sheetNamed(oldName), newName);
  }

  private sheetNamed(name: string): Sheet {
    const sheet = this.book.findSheet(name);
    if (!sheet) throw new Error(`The workbook has no sheet "${name}".`);
    return sheet;
  }

  private find(address: string, sheet: Sheet): Place {
    const place = resolveReference(address, { sheet, area: sheet.selection });
    if (!place) throw new Error(`The workbook has no range "${address}".`);
    return place;
  }
}

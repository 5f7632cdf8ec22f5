import { Package } from "../ooxml/package.ts";
import { blankWorkbook } from "./blank.ts";
import { SPREADSHEET_NAMESPACE } from "./model/styles.ts";

export const FIRST_SHEET = "xl/worksheets/sheet1.xml";

/** For tests: a workbook whose first sheet has exactly these rows, after any further `edit`. */
export function workbookWithCells(rowsXml: string, edit: (contents: Package) => void = () => {}): Uint8Array {
  const contents = new Package(blankWorkbook({ sheets: ["Sheet1", "Sheet2"] }));
  contents.write(
    FIRST_SHEET,
    `<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><sheetData>${rowsXml}</sheetData></worksheet>`,
  );
  edit(contents);
  return contents.save();
}

import { hostCodeOf } from "../../../runtime/office_errors.ts";
import type { ExcelRun } from "./sheets.ts";

/** Desktop Excel takes several areas only with the system's list separator (OfficeDev/office-js#1167). */
let separator = ",";

/** Costs a round trip only if one of the addresses has several areas. */
export async function learnSeparatorFor(run: ExcelRun, addresses: string[]): Promise<void> {
  if (!addresses.some((address) => address.includes(","))) return;
  run.context.workbook.worksheets.getFirst().getRanges("A1,A3").load("areaCount");
  separator = await run.flush().then(
    () => ",",
    (error) => hostCodeOf(error) === "InvalidArgument" ? ";" : Promise.reject(error),
  );
}

/** The cells at an address whose areas are joined by commas. */
export function areasAt(sheet: Excel.Worksheet, address: string): Excel.Range | Excel.RangeAreas {
  return address.includes(",")
    ? sheet.getRanges(address.replaceAll(",", separator))
    : sheet.getRange(address);
}

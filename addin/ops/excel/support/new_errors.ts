import type { ExcelRun } from "./sheets.ts";

const MOST_LISTED = 20;

/** The formulas that give errors, on every sheet. The sheets must have been loaded. */
export async function errorCells(run: ExcelRun, sheets: Excel.Worksheet[]): Promise<Excel.RangeAreas[]> {
  const found = sheets.map((sheet) =>
    sheet.getUsedRange().getSpecialCellsOrNullObject("Formulas", "Errors").load("address,cellCount")
  );
  await run.flush();
  return found.filter(({ isNullObject }) => !isNullObject);
}

export function newErrors(
  before: Excel.RangeAreas[],
  after: Excel.RangeAreas[],
): { new_error_count: number; error_cells?: string[] } {
  const total = (found: Excel.RangeAreas[]): number =>
    found.reduce((sum, { cellCount }) => sum + cellCount, 0);
  const added = Math.max(0, total(after) - total(before));
  const cells = after.slice(0, MOST_LISTED).map(({ address }) => address.slice(0, 300));
  return { new_error_count: added, error_cells: added > 0 ? cells : undefined };
}

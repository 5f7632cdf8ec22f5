import { backUpAndRead } from "../../../runtime/backup.ts";
import type { ExcelRun, Sheet } from "./sheets.ts";
import { explainProtection } from "./states.ts";

interface Breakage {
  new_error_count: number;
  error_cells?: string[];
  unchecked_sheets?: string[];
  backup: string;
}

const MOST_LISTED = 20;

/** Asks for the formulas that give errors, by sheet. The result gives them after a flush. */
function queueErrorCells(sheets: Excel.Worksheet[]): () => Excel.RangeAreas[] {
  const found = sheets.map((sheet) =>
    sheet.getUsedRange().getSpecialCellsOrNullObject("Formulas", "Errors").load("address,cellCount")
  );
  return () => found.filter(({ isNullObject }) => !isNullObject);
}

function total(found: Excel.RangeAreas[]): number {
  return found.reduce((sum, { cellCount }) => sum + cellCount, 0);
}

/** A change that can break formulas anywhere, and so has no exact inverse. The sheets are from `readSheets`. */
export async function changeWithBackup(
  run: ExcelRun,
  [sheet, sheets]: [Sheet, Excel.Worksheet[]],
  subject: string,
  force: boolean | undefined,
  command: () => void,
): Promise<Breakage> {
  // Excel does not look for special cells on a protected sheet.
  const open = sheets.filter(({ protection }) => !protection.protected);
  const unchecked = sheets.filter(({ protection }) => protection.protected).map(({ name }) => name);
  let before!: () => Excel.RangeAreas[];
  const countAndChange = (): void => {
    before = queueErrorCells(open);
    command();
  };
  const [backup, after] = await backUpAndRead(
    run,
    subject,
    force,
    countAndChange,
    () => queueErrorCells(open),
  )
    .catch((error) => Promise.reject(explainProtection(error, sheet)));
  const added = Math.max(0, total(after) - total(before()));
  return {
    new_error_count: added,
    error_cells: added > 0
      ? after.slice(0, MOST_LISTED).map(({ address }) => address.slice(0, 300))
      : undefined,
    unchecked_sheets: unchecked.length > 0 ? unchecked : undefined,
    backup,
  };
}

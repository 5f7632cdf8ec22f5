import { fromCol } from "@borgar/fx";
import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { type Box, SHEET_COLUMNS, SHEET_ROWS } from "../../../src/catalog/excel/address.ts";
import type { structureOperations } from "../../../src/catalog/excel/structure.ts";
import { quote } from "../../../src/protocol/text.ts";
import { backUp } from "../../runtime/backup.ts";
import type { Executors } from "../../runtime/run.ts";
import { addedSheet, view } from "./facets/sheet.ts";
import { page_setup } from "./page_setup.ts";
import { assertAction, freeName, invalid } from "./support/actions.ts";
import { editLines, linesName, readLines, shiftLines } from "./support/lines_snapshot.ts";
import { errorCells, newErrors } from "./support/new_errors.ts";
import { type State, toOfficeName, toOurName } from "./support/properties.ts";
import { type ExcelRun, readFromSheet, type Sheet, type SheetChoice } from "./support/sheets.ts";
import { editState, explainProtection, readState } from "./support/states.ts";

type Modify = typeof structureOperations.modify_structure;

function linesOf({ action, position, count = 1 }: ArgsOf<Modify>): Box {
  const areRows = action.endsWith("rows");
  if (areRows && typeof position === "string") throw invalid("A row's position is a number.");
  const first = typeof position === "string" ? fromCol(position.toUpperCase()) : position! - 1;
  if (first + count > (areRows ? SHEET_ROWS : SHEET_COLUMNS)) {
    throw invalid("That runs past the edge of the sheet.");
  }
  return areRows
    ? { top: first, rows: count, left: 0, columns: SHEET_COLUMNS }
    : { top: 0, rows: SHEET_ROWS, left: first, columns: count };
}

/** The chosen sheet, and all of them. */
export function readSheets(run: ExcelRun, choice: SheetChoice): Promise<[Sheet, Excel.Worksheet[]]> {
  return readFromSheet(run, choice, async (_, flush) => {
    const sheets = run.context.workbook.worksheets.load("items/id,items/name,items/visibility");
    await flush();
    return sheets.items;
  });
}

function assertAnotherVisible(sheet: Sheet, sheets: Excel.Worksheet[]): void {
  if (sheets.some(({ id, visibility }) => id !== sheet.id && visibility === "Visible")) return;
  throw invalid(`${quote(sheet.name)} is the only visible sheet. Add or unhide another first.`);
}

/** A change that can break formulas anywhere, and so has no exact inverse. */
export async function changeWithBackup(
  run: ExcelRun,
  [sheet, sheets]: [Sheet, Excel.Worksheet[]],
  subject: string,
  force: boolean | undefined,
  command: () => void,
): Promise<ReturnType<typeof newErrors> & { backup: string }> {
  const before = await errorCells(run, sheets);
  const backup = await backUp(run, subject, force, command).catch((error) =>
    Promise.reject(explainProtection(error, sheet))
  );
  return { ...newErrors(before, await errorCells(run, sheets)), backup };
}

function sheetData({ name, position, visibility = "Visible" }: State): DataOf<Modify> {
  return { sheet: name as string, position: position as number + 1, visibility: toOurName(visibility) };
}

export const structureExecutors: Executors<typeof structureOperations, Excel.RequestContext> = {
  page_setup,

  async modify_structure(args, run) {
    const [lines, adding] = ["position count?", "new_name? position?"];
    assertAction(args, {
      ...{ insert_rows: lines, delete_rows: lines, insert_columns: lines, delete_columns: lines },
      ...{ add_sheet: adding, duplicate_sheet: adding, rename_sheet: "new_name", move_sheet: "position" },
      ...{ delete_sheet: "sheet", hide_sheet: "", unhide_sheet: "sheet" },
    });
    const { action, new_name, force } = args;
    if (action.startsWith("insert")) {
      const box = linesOf(args);
      const [sheet, [used]] = await readLines(run, args.sheet, box);
      await editLines(run, sheet, box, true, used);
      return { sheet: sheet.name, address: linesName(box) };
    }
    if (action === "add_sheet" && args.sheet !== undefined) {
      throw invalid("add_sheet takes its name as new_name.");
    }
    if (new_name !== undefined && !/^(?!'|history$)[^\\/?*:[\]]{0,30}[^\\/?*:[\]']$/i.test(new_name)) {
      throw invalid(
        "A sheet's name has up to 31 characters, none of \\ / ? * : [ ], and no ' at either end.",
      );
    }
    const [sheet, sheets] = await readSheets(run, args.sheet);
    const others = sheets.filter(({ id }) => id !== sheet.id);
    if (action === "delete_rows" || action === "delete_columns") {
      const box = linesOf(args);
      const [address, remove] = [linesName(box), () => shiftLines(sheet.proxy, box, false)];
      const report = await changeWithBackup(
        run,
        [sheet, sheets],
        `deleting ${sheet.name}!${address}`,
        force,
        remove,
      );
      return { sheet: sheet.name, address, ...report };
    }
    if (action === "delete_sheet" || action === "hide_sheet") assertAnotherVisible(sheet, sheets);
    if (action === "delete_sheet") {
      const remove = (): void => sheet.proxy.delete();
      return {
        sheet: sheet.name,
        ...await changeWithBackup(run, [sheet, others], `deleting the sheet ${sheet.name}`, force, remove),
      };
    }

    const adds = action === "add_sheet" || action === "duplicate_sheet";
    const last = sheets.length + Number(adds);
    const position = args.position === undefined ? undefined : Number(args.position) - 1;
    if (position !== undefined && !(position < last)) {
      throw invalid(`position is a number from 1 to ${last}.`);
    }
    if (adds) {
      const copies = action === "duplicate_sheet";
      const name = freeName(new_name, copies ? `${sheet.name.slice(0, 22)} copy ` : "Sheet", sheets);
      const recipe = copies ? { copyOf: sheet.id } : undefined;
      const want = (): State => ({ exists: true, position });
      const [, added] = await editState(run, { id: sheet.id }, { facet: addedSheet, name, recipe, want });
      return { sheet: name, position: added.position as number + 1 };
    }
    const name = new_name && freeName(new_name, "", others);
    const visibility = action === "hide_sheet" ? "Hidden" : action === "unhide_sheet" ? "Visible" : undefined;
    return sheetData(
      (await editState(run, { id: sheet.id }, { facet: view, want: () => ({ name, position, visibility }) }))[
        1
      ],
    );
  },

  async view_settings({ sheet: choice, activate, ...given }, run) {
    const visibility = toOfficeName(given.visibility);
    if (visibility && visibility !== "Visible") assertAnotherVisible(...await readSheets(run, choice));
    const want = (now: State): State => {
      const [rows, columns] = now.frozen as number[];
      // A hidden sheet does not tell its tab's colour, so that could not be put back.
      if (
        (activate && (visibility ?? now.visibility) !== "Visible") ||
        (given.tab_color && now.tabColor === null)
      ) {
        throw invalid("The sheet is hidden. Make it visible first.");
      }
      return {
        showGridlines: given.gridlines,
        showHeadings: given.headings,
        standardWidth: given.standard_width,
        tabColor: given.tab_color?.replace(/none/i, ""),
        frozen: [given.freeze_rows ?? rows, given.freeze_columns ?? columns],
        visibility,
      };
    };
    const [sheet, state] = await (Object.keys(given).length > 0 ? editState : readState)(run, choice, {
      facet: view,
      want,
    });
    if (activate) {
      sheet.proxy.activate();
      await run.flush();
    }
    const [freeze_rows, freeze_columns] = state.frozen as number[];
    return {
      ...sheetData(state),
      gridlines: state.showGridlines,
      headings: state.showHeadings,
      freeze_rows,
      freeze_columns,
      tab_color: state.tabColor === "" ? "none" : state.tabColor,
      standard_width: state.standardWidth,
    };
  },
};

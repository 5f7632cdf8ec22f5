import { fromCol } from "@borgar/fx";
import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { type Box, SHEET_COLUMNS, SHEET_ROWS } from "../../../src/catalog/excel/address.ts";
import type { structureOperations } from "../../../src/catalog/excel/structure.ts";
import { quote } from "../../../src/protocol/text.ts";
import type { Executors } from "../../runtime/run.ts";
import { addedSheet, tab, view } from "./facets/sheet.ts";
import { page_setup } from "./page_setup.ts";
import { assertAction, freeName, invalid } from "./support/actions.ts";
import { changeWithBackup } from "./support/breaking_change.ts";
import { insertLines, linesName, shiftLines } from "./support/lines_snapshot.ts";
import { type State, toOfficeName, toOurName } from "./support/properties.ts";
import { type ExcelRun, pickSheet, readSheets, type Sheet } from "./support/sheets.ts";
import { editState, readState } from "./support/states.ts";

type Args = ArgsOf<typeof structureOperations.modify_structure>;
type Report = DataOf<typeof structureOperations.modify_structure>;

const SHEET_NAME = /^(?!'|history$)[^\\/?*:[\]]{0,30}[^\\/?*:[\]']$/i;

function linesOf({ action, position, count = 1 }: Args): Box {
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

function assertAnotherVisible(sheet: Sheet, sheets: Excel.Worksheet[]): void {
  if (sheets.some(({ id, visibility }) => id !== sheet.id && visibility === "Visible")) return;
  throw invalid(`${quote(sheet.name)} is the only visible sheet. Add or unhide another first.`);
}

function sheetData({ name, position, visibility }: State): Report {
  return { sheet: name as string, position: position as number + 1, visibility: toOurName(visibility) };
}

async function modifyLines(args: Args, run: ExcelRun): Promise<Report> {
  const box = linesOf(args);
  const address = linesName(box);
  if (args.action.startsWith("insert")) {
    return { sheet: (await insertLines(run, args.sheet, box)).name, address };
  }
  const [sheet, sheets] = await readSheets(run, args.sheet);
  const remove = (): void => shiftLines(sheet.proxy, box, false);
  const subject = `deleting ${sheet.name}!${address}`;
  return {
    sheet: sheet.name,
    address,
    ...await changeWithBackup(run, [sheet, sheets], subject, args.force, remove),
  };
}

async function modifySheet(args: Args, run: ExcelRun): Promise<Report> {
  const { action, new_name, force } = args;
  const copies = action === "duplicate_sheet";
  if (action === "add_sheet" && args.sheet !== undefined) {
    throw invalid("add_sheet takes its name as new_name.");
  }
  if (new_name !== undefined && !SHEET_NAME.test(new_name)) {
    throw invalid("A sheet's name has up to 31 characters, none of \\ / ? * : [ ], and no ' at either end.");
  }
  const [sheet, sheets] = await readSheets(run, args.sheet);
  const others = sheets.filter(({ id }) => id !== sheet.id);
  // Excel refuses to delete such a sheet, and so to take back a copy of one.
  if ((copies || action === "delete_sheet") && pickSheet(sheets, sheet).visibility === "VeryHidden") {
    throw invalid(`${quote(sheet.name)} is very hidden. Unhide it first.`);
  }
  if (action === "delete_sheet" || action === "hide_sheet") assertAnotherVisible(sheet, sheets);
  if (action === "delete_sheet") {
    const [subject, remove] = [`deleting the sheet ${sheet.name}`, (): void => sheet.proxy.delete()];
    return { sheet: sheet.name, ...await changeWithBackup(run, [sheet, others], subject, force, remove) };
  }

  const adds = copies || action === "add_sheet";
  const last = sheets.length + Number(adds);
  const position = args.position === undefined ? undefined : Number(args.position) - 1;
  if (position !== undefined && !(position < last)) throw invalid(`position is a number from 1 to ${last}.`);
  if (adds) {
    const name = freeName(new_name, copies ? `${sheet.name.slice(0, 22)} copy ` : "Sheet", sheets);
    const recipe = copies ? { copyOf: sheet.id } : undefined;
    const want = (): State => ({ exists: true, position });
    const [, added] = await editState(run, { id: sheet.id }, { facet: addedSheet, name, recipe, want });
    return { sheet: name, position: added.position as number + 1 };
  }
  const name = new_name && freeName(new_name, "", others);
  const visibility = action === "hide_sheet" ? "Hidden" : action === "unhide_sheet" ? "Visible" : undefined;
  const want = (): State => ({ name, position, visibility });
  const [, state] = await editState(run, { id: sheet.id }, { facet: tab, want });
  return sheetData(state);
}

export const structureExecutors: Executors<typeof structureOperations, Excel.RequestContext> = {
  page_setup,

  modify_structure(args, run) {
    assertAction(args, {
      insert_rows: "position count?",
      delete_rows: "position count?",
      insert_columns: "position count?",
      delete_columns: "position count?",
      add_sheet: "new_name? position?",
      duplicate_sheet: "new_name? position?",
      rename_sheet: "new_name",
      move_sheet: "position",
      delete_sheet: "sheet",
      hide_sheet: "",
      unhide_sheet: "sheet",
    });
    return args.action.endsWith("sheet") ? modifySheet(args, run) : modifyLines(args, run);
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

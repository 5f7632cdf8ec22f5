import type { ArgsOf } from "../../../src/catalog/define.ts";
import { boxName, SHEET_COLUMNS } from "../../../src/catalog/excel/address.ts";
import type { structureOperations } from "../../../src/catalog/excel/structure.ts";
import { HEADER_PATH, page } from "./facets/sheet.ts";
import { invalid } from "./support/actions.ts";
import { linesName } from "./support/lines_snapshot.ts";
import { locate, locateBlock } from "./support/locate.ts";
import { type State, toOfficeName, toOurName } from "./support/properties.ts";
import type { ExcelRun } from "./support/sheets.ts";
import { editState, readState } from "./support/states.ts";

/** The arguments that are one of Office's properties as they stand. */
const PLAIN = Object.entries({
  margin_top: "topMargin",
  margin_bottom: "bottomMargin",
  margin_left: "leftMargin",
  margin_right: "rightMargin",
  center: "centerHorizontally",
  gridlines: "printGridlines",
});

/** In Excel's headers `&` starts a code, so one that is text is doubled. */
const CODES = Object.entries({
  "{page}": "&P",
  "{pages}": "&N",
  "{date}": "&D",
  "{sheet}": "&A",
  "{file}": "&F",
  "&": "&&",
});

function toCodes(text: string | undefined): string | undefined {
  return text?.replace(/\{\w+\}|&/g, (found) => CODES.find(([ours]) => ours === found)?.[1] ?? found);
}

function fromCodes(text: unknown): string {
  return String(text ?? "").replace(/&./g, (found) => CODES.find(([, code]) => code === found)?.[0] ?? found);
}

export async function page_setup(
  { sheet, ...given }: ArgsOf<typeof structureOperations.page_setup>,
  run: ExcelRun,
): Promise<State> {
  const { fit_wide, fit_tall, scale, print_area, title_rows } = given;
  const fits = (fit_wide ?? fit_tall) !== undefined;
  if (fits && scale !== undefined) throw invalid("Give scale, or fit_wide and fit_tall, not both.");
  const area = print_area && print_area !== "none" ? await locateBlock(run, print_area, sheet) : undefined;
  const titles = title_rows && title_rows !== "none"
    ? await locate(run, title_rows, sheet ?? area?.sheet as string)
    : undefined;
  const want = (now: State): State => ({
    ...Object.fromEntries(PLAIN.map(([ours, theirs]) => [theirs, (given as State)[ours]])),
    orientation: toOfficeName(given.orientation),
    paperSize: toOfficeName(given.paper),
    zoom: fits
      ? { horizontalFitToPages: fit_wide ?? 0, verticalFitToPages: fit_tall ?? 0 }
      : scale && { scale },
    [`${HEADER_PATH}Header`]: toCodes(given.header),
    [`${HEADER_PATH}Footer`]: toCodes(given.footer),
    area: print_area && (area ? boxName(area.box) : ""),
    titles: title_rows &&
      [titles ? linesName({ ...titles.box, columns: SHEET_COLUMNS }) : "", (now.titles as string[])[1]],
  });
  const [{ name }, state] = await (Object.keys(given).length > 0 ? editState : readState)(
    run,
    titles?.sheet ?? area?.sheet ?? sheet,
    { facet: page, want },
  );
  const zoom = state.zoom as Excel.PageLayoutZoomOptions;
  return {
    sheet: name,
    orientation: toOurName(state.orientation),
    paper: toOurName(state.paperSize),
    scale: zoom.scale,
    fit_wide: zoom.horizontalFitToPages,
    fit_tall: zoom.verticalFitToPages,
    print_area: state.area || "none",
    title_rows: (state.titles as string[])[0] || "none",
    ...Object.fromEntries(PLAIN.map(([ours, theirs]) => [ours, state[theirs]])),
    header: fromCodes(state[`${HEADER_PATH}Header`]),
    footer: fromCodes(state[`${HEADER_PATH}Footer`]),
  };
}

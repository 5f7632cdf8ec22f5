import { attribute, child, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import type { HostObject } from "../../protocol/host_object.ts";
import { splitSheetPrefix, withSheetPrefix } from "../formula/tokens.ts";
import { parseArea } from "../model/area.ts";
import type { Properties } from "../model/cell_format.ts";
import { addName, redefineName } from "../model/names.ts";
import { ensureChild, section, setAttributes, tidyList } from "../model/sections.ts";
import type { Sheet } from "../model/sheet.ts";
import { accessors, capitalized, hostObject, keyOf } from "./host_object.ts";
import type { Range } from "./range.ts";
import { RangeAreas } from "./range_areas.ts";

const PAPERS: Record<string, number> = { Letter: 1, Tabloid: 3, Legal: 5, A3: 8, A4: 9, A5: 11 };
/** Files have inches, and the API points (the typings). */
const MARGINS: Record<string, number> = {
  left: 0.7,
  right: 0.7,
  top: 0.75,
  bottom: 0.75,
  header: 0.3,
  footer: 0.3,
};
const OPTIONS: Record<string, string> = {
  centerHorizontally: "horizontalCentered",
  printGridlines: "gridLines",
};
const CENTER = /&C((?:&[^LR]|[^&])*)|^((?:&[^LCR]|[^&])+)/;

function headerFooter(sheet: Sheet): HostObject {
  const elementOf = (name: string) => name.replace("center", "odd");
  const text = (name: string) => child(child(sheet.root, "headerFooter"), elementOf(name))?.textContent ?? "";
  return hostObject(
    "HeaderFooter",
    accessors<string>(
      ["centerHeader", "centerFooter"],
      (name) => CENTER.exec(text(name))?.slice(1).join("") ?? "",
      (name, value) => {
        const whole = text(name).replace(CENTER, "") + (value && `&C${value}`);
        const parent = section(sheet, "headerFooter");
        ensureChild(parent, elementOf(name), [
          "oddHeader",
          "oddFooter",
          "evenHeader",
          "evenFooter",
          "firstHeader",
          "firstFooter",
        ]).textContent = whole;
        tidyList(parent);
      },
    ),
  );
}

export function pageLayout(whole: Range): HostObject {
  const { sheet, sheet: { book } } = whole;
  const read = (element: string, name: string) => attribute(child(sheet.root, element), name);
  const named = (name: string) => book.names.find((each) => each.scope === sheet && each.name === name);
  const rangesOf = (name: string) =>
    named(name)?.text.match(/(?:'(?:[^']|'')*'|[^,])+/g)?.filter((each) => !each.includes("#REF!"))
      .map((each) => whole.at(parseArea(splitSheetPrefix(each).rest))) ?? [];
  const define = (name: string, ranges: Range[]) => {
    const absolute = ({ address }: Range) => splitSheetPrefix(address).rest.replace(/[A-Z]+|\d+/g, "$$$&");
    const formula = ranges.map((range) => withSheetPrefix(sheet.name, absolute(range))).join();
    if (named(name)) redefineName(book, named(name)!, formula);
    else addName(book, name, formula, sheet);
  };
  const titles = (kind: "isEntireRow" | "isEntireColumn") =>
    rangesOf("Print_Titles").find((range) => range[kind]) ?? null;
  const setTitles = (kind: "isEntireRow" | "isEntireColumn") => (address: string) => {
    const range = whole.worksheet.getRange(address);
    if (!range[kind]) throw invalidArgument();
    define("Print_Titles", [...rangesOf("Print_Titles").filter((each) => !each[kind]), range]);
  };
  const margin = (side: string) => Number(read("pageMargins", side) ?? MARGINS[side]);

  return hostObject(
    "PageLayout",
    accessors<number>(
      Object.keys(MARGINS).map((side) => `${side}Margin`),
      (name) => Math.round(margin(name.slice(0, -6)) * 72e4) / 1e4,
      (name, points) => {
        const all = Object.fromEntries(Object.keys(MARGINS).map((side) => [side, margin(side)]));
        setAttributes(section(sheet, "pageMargins"), { ...all, [name.slice(0, -6)]: points / 72 });
      },
    ),
    accessors<boolean>(
      Object.keys(OPTIONS),
      (name) => isTrue(read("printOptions", OPTIONS[name]!)),
      (name, on) => setAttributes(section(sheet, "printOptions"), { [OPTIONS[name]!]: on }),
    ),
    {
      get orientation() {
        return capitalized((read("pageSetup", "orientation") ?? "default").replace("default", "portrait"));
      },
      set orientation(value: string) {
        section(sheet, "pageSetup").setAttribute("orientation", value.toLowerCase());
      },
      get paperSize() {
        const paper = keyOf(PAPERS, Number(read("pageSetup", "paperSize") ?? 1));
        if (!paper) throw notImplemented("this paper size");
        return paper;
      },
      set paperSize(value: string) {
        if (!PAPERS[value]) throw notImplemented("this paper size");
        setAttributes(section(sheet, "pageSetup"), { paperSize: PAPERS[value] });
      },
      /** Assumed: the way of scaling that is not in use reads as null, and 0 pages means any number. */
      get zoom() {
        const fits = isTrue(attribute(child(child(sheet.root, "sheetPr"), "pageSetUpPr"), "fitToPage"));
        const pages = (name: string) => fits ? Number(read("pageSetup", name) ?? 1) : null;
        const scale = fits ? null : Number(read("pageSetup", "scale") ?? 100);
        return { scale, horizontalFitToPages: pages("fitToWidth"), verticalFitToPages: pages("fitToHeight") };
      },
      set zoom({ scale, horizontalFitToPages, verticalFitToPages }: Properties) {
        setAttributes(ensureChild(section(sheet, "sheetPr"), "pageSetUpPr"), { fitToPage: !scale });
        setAttributes(section(sheet, "pageSetup"), {
          scale,
          fitToWidth: horizontalFitToPages,
          fitToHeight: verticalFitToPages,
        });
      },
      headersFooters: hostObject("HeaderFooterGroup", { defaultForAllPages: headerFooter(sheet) }),
      getPrintAreaOrNullObject: () =>
        rangesOf("Print_Area").length > 0 ? new RangeAreas(rangesOf("Print_Area")) : null,
      setPrintArea(given: string | Range | RangeAreas) {
        const area = typeof given === "string" ? whole.worksheet.getRanges(given) : given;
        define("Print_Area", area instanceof RangeAreas ? area.areas.items : [area]);
      },
      getPrintTitleRowsOrNullObject: () => titles("isEntireRow"),
      getPrintTitleColumnsOrNullObject: () => titles("isEntireColumn"),
      setPrintTitleRows: setTitles("isEntireRow"),
      setPrintTitleColumns: setTitles("isEntireColumn"),
    },
  );
}

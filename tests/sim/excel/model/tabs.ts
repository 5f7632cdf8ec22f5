import { addChild, attribute, child, children, descendants, type Element } from "../../ooxml/xml.ts";
import { HostError, invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { uncapitalized } from "../api/host_object.ts";
import type { Book } from "./book.ts";
import { addPart, removePart, SPREADSHEET_TYPE } from "./parts.ts";
import { checkSheetName } from "./renaming.ts";
import { drop, linkTo, setAttributes, tidyList } from "./sections.ts";
import { Sheet } from "./sheet.ts";
import { followCells } from "./shifting.ts";
import { SPREADSHEET_NAMESPACE } from "./styles.ts";

/** The highest sheet id so far. Assumed: a deleted sheet's id is not used again while the workbook is open. */
const lastIds = new WeakMap<Book, number>();

/** Names and the active tab are stored by position, so they follow any change of the tabs. */
function changeTabs(book: Book, change: (list: Element) => void): void {
  const before = book.tabs;
  lastIds.set(
    book,
    Math.max(lastIds.get(book) ?? 0, ...before.map((tab) => Number(attribute(tab, "sheetId")))),
  );
  change(child(book.contents.edit(book.contents.mainPart), "sheets")!);
  const after = book.tabs;
  const names = child(book.root, "definedNames");
  for (const name of children(names).filter((each) => each.hasAttribute("localSheetId"))) {
    const index = after.indexOf(before[Number(attribute(name, "localSheetId"))]!);
    if (index < 0) drop(name);
    else name.setAttribute("localSheetId", String(index));
  }
  tidyList(names);
  const kept = book.sheets.filter(({ entry }) => after.includes(entry)).sort((a, b) =>
    after.indexOf(a.entry) - after.indexOf(b.entry)
  );
  book.sheets.splice(0, Infinity, ...kept);
  if (!kept.includes(book.activeSheet) || !book.activeSheet.isVisible) {
    book.activeSheet = kept.find(({ isVisible }) => isVisible)!;
  }
  for (const view of descendants(book.root, "workbookView")) {
    setAttributes(view, { activeTab: after.indexOf(book.activeSheet.entry), firstSheet: undefined });
  }
  book.readNames();
}

export function addSheet(
  book: Book,
  name?: string,
  xml = `<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><sheetData/></worksheet>`,
): Sheet {
  for (let number = book.sheets.length + 1; name === undefined; number++) {
    if (!book.findSheet(`Sheet${number}`)) name = `Sheet${number}`;
  }
  checkSheetName(book, name);
  const { contents } = book;
  const { path, id } = addPart(
    contents,
    contents.mainPart,
    "worksheet",
    "xl/worksheets/sheet1.xml",
    `${SPREADSHEET_TYPE}.worksheet`,
    xml,
  );
  changeTabs(book, (list) => {
    const entry = addChild(list, "sheet", { name, sheetId: lastIds.get(book)! + 1 });
    linkTo(entry, id);
    book.sheets.push(new Sheet(book, path, entry, book.sharedStrings));
  });
  book.calculator.forgetDependencies();
  return book.sheets.at(-1)!;
}

export function copySheet(sheet: Sheet): Sheet {
  const { book } = sheet;
  if (book.contents.relationships(sheet.path).length > 0 || book.names.some(({ scope }) => scope === sheet)) {
    throw notImplemented("copying a sheet that has tables, drawings, comments or names of its own");
  }
  book.calculator.recalculate();
  sheet.flush();
  let number = 2;
  const name = () => `${sheet.name.slice(0, 26)} (${number})`;
  while (book.findSheet(name())) number++;
  return addSheet(
    book,
    name(),
    book.contents.text(sheet.path).replace(/^<\?xml.*?\?>\s*/, "").replace(/ tabSelected="1"/, ""),
  );
}

export function moveSheet(sheet: Sheet, position: number): void {
  const others = sheet.book.sheets.filter((each) => each !== sheet);
  if (!(position >= 0 && position <= others.length)) throw invalidArgument();
  changeTabs(sheet.book, (list) => list.insertBefore(sheet.entry, others[position]?.entry ?? null));
}

// Assumed: the code.
function assertNotLastVisible(sheet: Sheet): void {
  if (sheet.book.sheets.some((other) => other !== sheet && other.isVisible)) return;
  throw new HostError("InvalidOperation", "A workbook must contain at least one visible worksheet.");
}

export function setVisibility(sheet: Sheet, visibility: string): void {
  if (visibility !== "Visible") assertNotLastVisible(sheet);
  changeTabs(
    sheet.book,
    () =>
      setAttributes(sheet.entry, { state: visibility === "Visible" ? undefined : uncapitalized(visibility) }),
  );
}

export function deleteSheet(sheet: Sheet): void {
  const { book } = sheet;
  assertNotLastVisible(sheet);
  // The typings.
  if (attribute(sheet.entry, "state") === "veryHidden") {
    throw new HostError("InvalidOperation", "The worksheet is very hidden.");
  }
  book.calculator.recalculate();
  followCells(sheet, () => undefined, true);
  sheet.formulas.clear();
  changeTabs(book, () => drop(sheet.entry));
  removePart(book.contents, book.contents.mainPart, sheet.path);
}

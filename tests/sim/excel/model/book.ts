import type { Package } from "../../ooxml/package.ts";
import { attribute, child, children, type Element, isTrue, relationshipId } from "../../ooxml/xml.ts";
import { Calculator } from "../calc/calculator.ts";
import { fromStoredForm } from "../formula/stored_form.ts";
import { DAYS_1900_TO_1904 } from "./dates.ts";
import { Sheet } from "./sheet.ts";
import { readSharedStrings } from "./strings.ts";
import { Styles } from "./styles.ts";
import type { TablePart } from "./table.ts";

export interface DefinedName {
  name: string;
  /** As Excel shows it, without the equals sign. */
  readonly text: string;
  hidden: boolean;
  element: Element;
  /** Undefined for a name of the whole workbook. */
  scope: Sheet | undefined;
}

/** A workbook, over the package that it was opened from. */
export class Book {
  readonly root: Element;
  readonly styles: Styles;
  readonly calculator: Calculator = new Calculator(this);
  /** Worksheets only: chart sheets stay in the package but are not part of the API. */
  readonly sheets: Sheet[];
  readonly sharedStrings: string[];
  names: DefinedName[] = [];
  /** What to add to this workbook's date serials to get those of the 1900 system. */
  readonly dateOffset: number;
  activeSheet: Sheet;
  /** The system's, which is a semicolon in much of Europe. */
  listSeparator = ",";
  /** Excel reports a calculation chain that lists a cell without a formula as corruption. */
  hasStaleCalcChain = false;

  constructor(readonly contents: Package) {
    this.root = contents.xml(contents.mainPart);
    this.dateOffset = isTrue(attribute(child(this.root, "workbookPr"), "date1904")) ? DAYS_1900_TO_1904 : 0;
    this.styles = new Styles(contents);

    const sharedStrings = this.sharedStrings = readSharedStrings(contents);
    const links = contents.relationships(contents.mainPart);
    const tabs = children(child(this.root, "sheets")).map((entry) => {
      const link = links.find(({ id }) => id === relationshipId(entry));
      return link?.kind === "worksheet" ? new Sheet(this, link.path, entry, sharedStrings) : undefined;
    });
    this.sheets = tabs.filter((sheet) => sheet !== undefined);

    const activeTab = Number(
      attribute(child(child(this.root, "bookViews"), "workbookView"), "activeTab") ?? 0,
    );
    const active = [tabs[activeTab], ...this.sheets].find((sheet) => sheet?.isVisible) ?? this.sheets[0];
    if (!active) throw new Error("it has no worksheet");
    this.activeSheet = active;
    this.readNames();
  }

  /** Each tab's element, chart sheets included. */
  get tabs(): Element[] {
    return children(child(this.root, "sheets"));
  }

  /** Call after changing the workbook's `definedName` elements. */
  readNames(): void {
    const tabs = this.tabs.map((tab) => this.sheets.find(({ entry }) => entry === tab));
    this.names = children(child(this.root, "definedNames")).flatMap((element) => {
      const tab = attribute(element, "localSheetId");
      const scope = tab === undefined ? undefined : tabs[Number(tab)];
      return tab !== undefined && !scope ? [] : [definedName(element, scope)];
    });
  }

  get tables(): TablePart[] {
    return this.sheets.flatMap((sheet) => sheet.tables);
  }

  get calculationMode(): string {
    return attribute(child(this.root, "calcPr"), "calcMode") ?? "auto";
  }

  findSheet(name: string): Sheet | undefined {
    return this.sheets.find((sheet) => sameName(sheet.name, name));
  }

  findTable(name: string): TablePart | undefined {
    return this.tables.find((table) => sameName(table.name, name));
  }

  /** A sheet's own name hides the workbook's. */
  findName(name: string, sheet: Sheet): DefinedName | undefined {
    const matches = this.names.filter((candidate) => sameName(candidate.name, name));
    return matches.find(({ scope }) => scope === sheet) ?? matches.find(({ scope }) => scope === undefined);
  }

  save(): Uint8Array {
    this.calculator.recalculate();
    for (const sheet of this.sheets) sheet.flush();
    if (this.hasStaleCalcChain) this.contents.remove(this.contents.mainPart, "calcChain");
    return this.contents.save();
  }
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function definedName(element: Element, scope: Sheet | undefined): DefinedName {
  return {
    name: (attribute(element, "name") ?? "").replace(/^_xlnm\./, ""),
    get text() {
      return fromStoredForm(element.textContent ?? "");
    },
    hidden: isTrue(attribute(element, "hidden")),
    scope,
    element,
  };
}

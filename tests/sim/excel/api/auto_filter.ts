import { addChild, attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import { cellsAddress, parseArea, width } from "../model/area.ts";
import type { Properties } from "../model/cell_format.ts";
import { displayText, valueAt } from "../model/display.ts";
import { assertAllowed } from "../model/editing.ts";
import { drop, section } from "../model/sections.ts";
import type { TablePart } from "../model/table.ts";
import { keyOf } from "./host_object.ts";
import type { Range } from "./range.ts";

const OPERATORS: Record<string, string> = {
  ">=": "greaterThanOrEqual",
  "<=": "lessThanOrEqual",
  "<>": "notEqual",
  ">": "greaterThan",
  "<": "lessThan",
  "=": "equal",
};

function criteriaOf(column: Element | undefined): Properties {
  const [rule] = children(column);
  // Assumed: a column without criteria is listed, with empty ones.
  if (!rule) return { filterOn: "BottomItems", criterion1: null, values: [] };
  if (rule.localName === "filters") {
    return {
      filterOn: "Values",
      values: children(rule, "filter").map((each) => attribute(each, "val")),
    };
  }
  const [custom, second] = children(rule, "customFilter");
  if (!custom || second) throw notImplemented("this kind of filter");
  return {
    filterOn: "Custom",
    criterion1: keyOf(OPERATORS, attribute(custom, "operator") ?? "equal")! + attribute(custom, "val"),
  };
}

function split(criterion: string): [operator: string, operand: string] {
  const [, operator = "=", operand = ""] = /^(>=|<=|<>|[<>=])?(.*)$/s.exec(criterion)!;
  if (/[*?]/.test(operand)) throw notImplemented("wildcards in filters");
  return [operator, operand];
}

export class AutoFilter extends HostObject {
  constructor(private readonly home: Range, private readonly table?: TablePart) {
    super();
  }

  private get element(): Element | undefined {
    return child(this.table?.root ?? this.home.sheet.root, "autoFilter");
  }

  getRangeOrNullObject(): Range | null {
    return this.element ? this.home.at(parseArea(attribute(this.element, "ref"))) : null;
  }

  get criteria(): Properties[] {
    const columns = children(this.element, "filterColumn");
    return Array.from(
      { length: this.getRangeOrNullObject()?.columnCount ?? 0 },
      (_, index) => criteriaOf(columns.find((column) => attribute(column, "colId") === String(index))),
    );
  }

  apply({ area }: Range, index?: number, criteria?: Properties): void {
    assertAllowed(this.home.sheet, "autoFilter");
    if (!this.table) section(this.home.sheet, "autoFilter").setAttribute("ref", cellsAddress(area));
    if (index === undefined || !criteria) return;
    if (index >= width(area) || !this.element) throw invalidArgument();
    const columns = children(this.element, "filterColumn");
    const next = columns.find((each) => Number(attribute(each, "colId")) > index);
    drop(columns.find((each) => attribute(each, "colId") === String(index)));
    const column = addChild(this.element, "filterColumn", { colId: index }, next);
    if (criteria.filterOn === "Values") {
      const list = addChild(column, "filters");
      for (const val of criteria.values) addChild(list, "filter", { val });
    } else if (criteria.filterOn === "Custom" && !criteria.criterion2) {
      const [operator, val] = split(criteria.criterion1);
      addChild(addChild(column, "customFilters"), "customFilter", { operator: OPERATORS[operator]!, val });
    } else throw notImplemented("this kind of filter");
    this.hideRows();
  }

  clearCriteria(): void {
    assertAllowed(this.home.sheet, "autoFilter");
    children(this.element, "filterColumn").forEach(drop);
    this.hideRows();
  }

  remove(): void {
    this.clearCriteria();
    drop(this.element);
  }

  private hideRows(): void {
    const { sheet } = this.home;
    const { area } = this.getRangeOrNullObject() ?? {};
    if (!area) return;
    sheet.book.calculator.recalculate();
    this.table?.edit(() => {});
    sheet.changed = true;
    const all = this.criteria;
    for (let row = area.top + 1; row <= area.bottom; row++) {
      sheet.ensureRow(row).hidden = !all.every(({ filterOn, values, criterion1 }, offset) => {
        const text = displayText(sheet, row, area.left + offset).toLowerCase();
        if (filterOn === "Values") return values.some((value: string) => value.toLowerCase() === text);
        if (filterOn !== "Custom") return true;
        const [[operator, operand], value] = [split(criterion1), valueAt(sheet, row, area.left + offset)];
        const isNumeric = operand !== "" && !Number.isNaN(Number(operand));
        if (isNumeric && typeof value !== "number") return operator === "<>";
        const order = isNumeric ? Number(value) - Number(operand) : text.localeCompare(operand.toLowerCase());
        return operator.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
      });
    }
  }
}

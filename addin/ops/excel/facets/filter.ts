import { splitSheet } from "../../../../src/catalog/excel/address.ts";
import { cleaned, same } from "../support/properties.ts";
import type { Facet } from "../support/states.ts";

type Criteria = [column: number, Excel.FilterCriteria][];

function filterOf(sheet: Excel.Worksheet, table?: string): Excel.AutoFilter {
  return (table ? sheet.tables.getItem(table) : sheet).autoFilter;
}

/** The filter of a sheet, or of the table that `name` names. */
export const filter: Facet = {
  name: "filter",

  *read(sheet, { name }) {
    const autoFilter = filterOf(sheet, name).load("criteria");
    const range = autoFilter.getRangeOrNullObject().load("address");
    yield;
    if (range.isNullObject) return { range: "", criteria: [] };
    const criteria = autoFilter.criteria.flatMap((each, column) =>
      each?.criterion1 || each?.values?.length || /Color|Icon|Dynamic/.test(each?.filterOn)
        ? [[column, cleaned(each)]]
        : []
    );
    return { range: splitSheet(range.address).rest, criteria };
  },

  write(sheet, { name }, wanted, now) {
    if (same(wanted, now)) return;
    const [autoFilter, range] = [filterOf(sheet, name), wanted.range as string];
    const to = wanted.criteria as Criteria;
    let standing = now.criteria as Criteria;
    if (now.range !== range) {
      if (now.range) autoFilter.remove();
      if (range) autoFilter.apply(sheet.getRange(range));
      standing = [];
    } else if (standing.some(([column]) => !to.some(([kept]) => kept === column))) {
      autoFilter.clearCriteria();
      standing = [];
    }
    // Excel does not take back every criterion that it tells (OfficeDev/office-js#3030), so those that stay are left.
    for (const [column, criteria] of to.filter((each) => !standing.some((other) => same(each, other)))) {
      autoFilter.apply(sheet.getRange(range), column, criteria);
    }
  },
};

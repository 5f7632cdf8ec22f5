import { quote } from "../../../../src/protocol/text.ts";
import type { ObjectKind } from "../facets/objects.ts";
import { invalid, notFound } from "./actions.ts";
import type { State } from "./properties.ts";
import { type ExcelRun, pickSheet, sameName } from "./sheets.ts";

export interface Found<Item> {
  sheet: Excel.Worksheet;
  item: Item;
  name: string;
}

/** The objects of one kind on every sheet, or on one, in one round trip. */
export async function findAll<Item extends { name: string }>(
  run: ExcelRun,
  kind: ObjectKind<Item>,
  only?: string | number,
): Promise<Found<Item>[]> {
  run.dependOnEarlierSteps();
  const sheets = run.context.workbook.worksheets.load(
    `items/id,items/name,items/protection/protected,items/${kind.member}/items/name`,
  );
  await run.flush();
  return (only === undefined ? sheets.items : [pickSheet(sheets.items, only)])
    .flatMap((sheet) =>
      (sheet[kind.member].items as unknown as Item[]).map((item) => ({ sheet, item, name: item.name }))
    );
}

export function pick<Item>(all: Found<Item>[], kind: ObjectKind<Item>, wanted: string): Found<Item> {
  const [found, another] = all.filter(({ name }) => sameName(name, wanted));
  if (!found) throw notFound(kind.name, wanted);
  if (another) {
    throw invalid(
      `More than one ${kind.name} is called ${quote(wanted)}. Give sheet, or have the user rename one.`,
    );
  }
  return found;
}

/** The result gives their states after a flush, each with its sheet's name. */
export function queueDescriptions<Item>(
  kind: ObjectKind<Item>,
  all: Found<Item>[],
  keys: string[] = [],
): () => State[] {
  const states = all.map(({ item }) => kind.load(item, keys));
  return () => all.map(({ sheet, name }, index) => ({ name, sheet: sheet.name, ...states[index]!() }));
}

export async function describeAll<Item>(
  run: ExcelRun,
  kind: ObjectKind<Item>,
  all: Found<Item>[],
): Promise<State[]> {
  const described = queueDescriptions(kind, all);
  if (all.length > 0) await run.flush();
  return described();
}

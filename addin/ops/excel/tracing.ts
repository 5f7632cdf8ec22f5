import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { addressOf, intersect } from "../../../src/catalog/excel/address.ts";
import type { analysisOperations } from "../../../src/catalog/excel/analysis.ts";
import type { CellValue } from "../../../src/catalog/excel/fields.ts";
import { listSome } from "../../../src/protocol/text.ts";
import { contentOf, isFormula, type Reported, valueOf } from "./support/content.ts";
import { type Outline, outline } from "./support/references.ts";
import { type Area, eachCell, inUse, scan, type Survey } from "./support/scan.ts";
import type { ExcelRun } from "./support/sheets.ts";

type Trace = typeof analysisOperations.trace_dependencies;
type Explain = typeof analysisOperations.explain_formula;
type Link = DataOf<Trace>["links"][number];
type Described = { address: string; value: CellValue; formula?: string };

const MOST_LINKS = 500;
const VALUES_SHOWN = 10;
/** How far a label may be from its cell. */
const LABEL_REACH = { rows: 100, columns: 15 };

export function cellAt(sheet: Excel.Worksheet, top: number, left: number): Area {
  return { sheet, box: { top, left, rows: 1, columns: 1 } };
}

const nameOf = ({ sheet, box }: Area): string => addressOf(sheet.name, box);
const isCell = ({ box }: Area): boolean => box.rows * box.columns === 1;

export function describeCell(area: Area, cell: Reported, { dateShift }: Survey): Described {
  const content = contentOf(cell);
  return {
    address: nameOf(area),
    value: valueOf(cell, dateShift),
    formula: isFormula(content) ? content : undefined,
  };
}

function noteOf({ unfollowed }: Outline, cut = false): string | undefined {
  return [
    unfollowed.size > 0 && `Links made by these are not followed: ${listSome([...unfollowed], 5)}.`,
    cut && `Cut at ${MOST_LINKS} entries: trace from one of them to go on.`,
  ].filter(Boolean).join(" ") || undefined;
}

export async function trace_dependencies(
  { cell, sheet, direction, depth = 2 }: ArgsOf<Trace>,
  run: ExcelRun,
): Promise<DataOf<Trace>> {
  const book = await outline(run, cell, sheet);
  const start = describeCell(book.start, book.startCell, book);
  const links = new Map<string, Link>();
  let cut = false;
  /** Lists an area, unless it is known or the list is full. */
  const add = (area: Area, level: number, via: string): (Area & { link: Link })[] => {
    const address = nameOf(area);
    if (address === start.address || links.has(address) || (cut ||= links.size === MOST_LINKS)) return [];
    const link = { address, level, via };
    links.set(address, link);
    return [{ ...area, link }];
  };

  if (direction === "dependents") {
    const formulas: { area: Area; cell: Reported; inputs: Area[] }[] = [];
    await scan(run, book.used, (cells, band, { sheet }) =>
      eachCell(cells, band, (cell, row, column) => {
        const [area, content] = [cellAt(sheet, row, column), contentOf(cell)];
        if (isFormula(content)) formulas.push({ area, cell, inputs: book.inputsOf(content, area) });
      }));
    let frontier = [book.start];
    for (let level = 1; level <= depth && frontier.length > 0 && !cut; level++) {
      const reached = frontier;
      frontier = formulas.flatMap(({ area, cell, inputs }) => {
        const via = reached.find(({ sheet, box }) =>
          inputs.some((input) => input.sheet === sheet && intersect(input.box, box))
        );
        const added = via ? add(area, level, nameOf(via)) : [];
        for (const { link } of added) Object.assign(link, describeCell(area, cell, book));
        return added;
      });
    }
  } else {
    const follow = (formula: string, origin: Area, level: number, via: string): ReturnType<typeof add> =>
      book.inputsOf(formula, origin).flatMap((input) => add(input, level, via));
    let frontier = follow(start.formula ?? "", book.start, 1, start.address);
    for (let level = 1; frontier.length > 0; level++) {
      const last = level === depth;
      const toRead = frontier.flatMap((area) => isCell(area) ? area : last ? [] : inUse(book, area));
      frontier = [];
      await scan(run, toRead, (cells, band, { sheet, link }) =>
        eachCell(cells, band, (cell, row, column) => {
          const [area, content] = [cellAt(sheet, row, column), contentOf(cell)];
          if (link.address === nameOf(area)) Object.assign(link, describeCell(area, cell, book));
          if (!last && !cut && isFormula(content)) {
            frontier.push(...follow(content, area, level + 1, link.address));
          }
        }));
    }
  }
  return { ...start, links: [...links.values()], note: noteOf(book, cut) };
}

export async function explain_formula(
  { cell, sheet }: ArgsOf<Explain>,
  run: ExcelRun,
): Promise<DataOf<Explain>> {
  const book = await outline(run, cell, sheet);
  const start = describeCell(book.start, book.startCell, book);
  const areas = new Map(
    book.inputsOf(start.formula ?? "", book.start).map((input) => [nameOf(input), input]),
  );
  const inputs: DataOf<Explain>["inputs"] = [...areas].map(([address, { reference }]) => ({
    reference,
    address,
  }));
  const subject: { label?: string } = {};
  const probes: (Area & { hear(cells: Reported[][]): void })[] = [];

  const findLabel = ({ sheet, box: { top, left } }: Area, owner: { label?: string }): void => {
    const hear = (cells: Reported[][]): void => {
      const text = cells.flat().reverse().find(({ type, value }) => type === "String" && value !== "")?.value;
      if (text) owner.label = (owner.label ? `${owner.label} / ` : "") + String(text).slice(0, 100);
    };
    const { rows, columns } = LABEL_REACH;
    for (
      const box of [{ top, rows: 1, left: left - columns, columns }, {
        left,
        columns: 1,
        top: top - rows,
        rows,
      }]
    ) {
      probes.push(...inUse(book, { sheet, box, hear }));
    }
  };
  findLabel(book.start, subject);
  for (const [index, area] of [...areas.values()].entries()) {
    const input = inputs[index]!;
    findLabel(area, input);
    const [{ sheet, box } = area] = inUse(book, area);
    probes.push({
      sheet,
      box: { ...box, rows: Math.min(box.rows, VALUES_SHOWN), columns: Math.min(box.columns, VALUES_SHOWN) },
      hear(cells) {
        if (isCell(area)) Object.assign(input, describeCell(area, cells[0]![0]!, book));
        else input.values = cells.flat().slice(0, VALUES_SHOWN).map((each) => valueOf(each, book.dateShift));
      },
    });
  }
  await scan(run, probes, (cells, _, { hear }) => hear(cells));
  return { ...start, ...subject, inputs, note: start.formula ? noteOf(book) : "The cell holds no formula." };
}

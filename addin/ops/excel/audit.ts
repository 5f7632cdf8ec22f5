import { stringifyTokens, tokenize, translateTokensToR1C1 } from "@borgar/fx";
import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { cellName } from "../../../src/catalog/excel/address.ts";
import type { analysisOperations } from "../../../src/catalog/excel/analysis.ts";
import { contentOf, isFormula, type Reported } from "./support/content.ts";
import { copier, maskPaths } from "./support/formulas.ts";
import { type Area, scan, survey } from "./support/scan.ts";
import type { ExcelRun } from "./support/sheets.ts";
import { cellAt, describeCell } from "./tracing.ts";

type Audit = typeof analysisOperations.audit;
type Finding = DataOf<Audit>["findings"][number];

/** Codes with a leading zero or over fifteen digits are text on purpose. */
const NUMBER = /^\s*-?(0|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?%?\s*$/;
const TOTAL = /\b(SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNTA?|MIN|MAX)\(/i;

/** Whether the formulas before and after a cell, along one direction, are copies of each other. */
function patternAt(
  shapes: (string | undefined)[][],
  r: number,
  c: number,
  dr: number,
  dc: number,
  atEnd: boolean,
): boolean {
  const at = (steps: number): string | undefined => shapes[r + steps * dr]?.[c + steps * dc];
  return at(-1) !== undefined &&
    (at(-1) === at(1) || (atEnd && at(1) === undefined && at(-1) === at(-2) && at(-1) === at(-3)));
}

export async function audit(
  { sheet: only, max_results = 100 }: ArgsOf<Audit>,
  run: ExcelRun,
): Promise<DataOf<Audit>> {
  const found = await survey(run, only);
  const findings: Finding[] = [];
  const counts: Record<string, number> = {};

  function check({ sheet, box: { top, left } }: Area, cells: Reported[][]): void {
    // Copies of one formula read alike in R1C1.
    const shapes = cells.map((row, r) =>
      row.map(contentOf).map((content, c) =>
        isFormula(content)
          ? stringifyTokens(
            translateTokensToR1C1(tokenize(maskPaths(content)[0]), cellName(top + r, left + c)),
          )
          : undefined
      )
    );
    cells.forEach((row, r) =>
      row.forEach((cell, c) => {
        const report = (kind: Finding["kind"], expected?: () => string): void => {
          counts[kind] = (counts[kind] ?? 0) + 1;
          if (findings.length === max_results) return;
          findings.push({
            kind,
            ...describeCell(cellAt(sheet, top + r, left + c), cell, found),
            expected: expected?.(),
          });
        };
        const shape = shapes[r]![c];
        if (cell.type === "Error") report("error");
        if (!shape && cell.type === "String" && NUMBER.test(String(cell.value))) report("number_as_text");
        if (!shape && (typeof cell.formula !== "number")) return;
        const directions = [[1, 0], [0, 1]] as const;
        // A formula that is part of a run of its own, either way, is no accident.
        const inRun = directions.some(([dr, dc]) =>
          [shapes[r - dr]?.[c - dc], shapes[r + dr]?.[c + dc]].includes(shape)
        );
        if (shape && inRun) return;
        const [dr, dc] = directions.find(([dr, dc]) =>
          patternAt(shapes, r, c, dr, dc, !TOTAL.test(shape ?? ""))
        ) ?? [];
        if (dr === undefined) return;
        report(
          shape ? "inconsistent_formula" : "constant_among_formulas",
          () =>
            copier(String(cells[r - dr]![c - dc!]!.formula), cellName(top + r - dr, left + c - dc!))(
              cellName(top + r, left + c),
            ),
        );
      })
    );
  }

  let rows: Reported[][] = [];
  await scan(run, found.used, (cells, _, area) => {
    for (const row of cells) rows.push(row);
    if (rows.length < area.box.rows) return;
    check(area, rows);
    rows = [];
  });
  return { findings, counts };
}

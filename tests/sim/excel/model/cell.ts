import type { Area } from "./area.ts";
import type { Sheet } from "./sheet.ts";

export class CellError {
  constructor(readonly code: string) {}
}

/** Null is an empty cell. */
export type Value = number | string | boolean | CellError | null;

export interface Formula {
  readonly sheet: Sheet;
  /** The cells it fills; its own is the top-left one. */
  area: Area;
  /** As Excel shows it, without the equals sign. */
  text: string;
  /** Only "dynamic" formulas spill. A "plain" one was saved by Excel as having a single result. */
  readonly kind: "plain" | "dynamic" | "legacyArray";
  /** The `f` element's text in the file, for as long as `text` is unchanged. */
  stored?: string;
  /** Why the simulator has no result for it. */
  uncalculable?: string;
}

export interface Cell {
  value: Value;
  /** An index into the workbook's cell formats. */
  style: number;
  /** The formula that fills this cell, whether its own or an array's. */
  formula?: Formula;
  /** Where the file has the text, with any formatting inside it. */
  sharedString?: number;
  /** What the file has for contents that the model would lose, such as rich values and data tables. */
  verbatim?: { attributes: string; content: string };
}

export function isAnchor({ area }: Formula, row: number, column: number): boolean {
  return area.top === row && area.left === column;
}

export function hasContent(cell: Cell | undefined): cell is Cell {
  return cell !== undefined && (cell.value !== null || cell.formula !== undefined);
}

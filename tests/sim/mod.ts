export { openDocument, type OpenOptions, type SimulatedDocument } from "./document.ts";
export { blankWorkbook, type CellSpec, type SheetSpec, type WorkbookSpec } from "./excel/blank.ts";
export type { SimulatedPane } from "./pane.ts";
export { blankPresentation } from "./powerpoint/blank.ts";
export type { HostName, ProfileName } from "./profiles.ts";
export { blankDocument } from "./word/blank.ts";

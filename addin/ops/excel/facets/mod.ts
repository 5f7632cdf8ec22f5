import { sheetName, thread, workbookName } from "./annotations.ts";
import { formats } from "./formats.ts";
import { heights, merges, widths } from "./layout.ts";
import { chart, pivot, table } from "./objects.ts";
import { conditionalFormats, filter, validation } from "./rules.ts";
import { addedSheet, page, view } from "./sheet.ts";

/** Snapshots name their facet, so a facet's name and keys are part of the stored format. */
export const FACETS = [
  ...[formats, widths, heights, merges, view, page, addedSheet, conditionalFormats, validation, filter],
  ...[thread, sheetName, workbookName, chart, table, pivot],
];

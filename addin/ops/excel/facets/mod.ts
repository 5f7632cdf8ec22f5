import { sheetName, thread, workbookName } from "./annotations.ts";
import { addedRule, conditionalFormats } from "./conditional_formats.ts";
import { filter } from "./filter.ts";
import { formats } from "./formats.ts";
import { heights, merges, widths } from "./layout.ts";
import { chart, pivot, table } from "./objects.ts";
import { addedSheet, page, tab, view } from "./sheet.ts";
import { validation } from "./validation.ts";

/** Snapshots name their facet, so a facet's name and keys are part of the stored format. */
export const FACETS = [
  formats,
  widths,
  heights,
  merges,
  tab,
  view,
  page,
  addedSheet,
  addedRule,
  conditionalFormats,
  validation,
  filter,
  thread,
  sheetName,
  workbookName,
  chart,
  table,
  pivot,
];

import { gate, probe } from "../capability.ts";

export const excelCapabilities = {
  excel_cells: gate("Reading and writing cells", "ExcelApi", "1.7"),
  excel_sheets: gate("Working on whole sheets, formats and objects", "ExcelApi", "1.9"),
  excel_editing: gate("Comments, moving cells and saving", "ExcelApi", "1.11"),
  excel_reshaping: gate("Merging cells and resizing tables", "ExcelApi", "1.13"),
  excel_array_formulas: probe("Telling array formulas from repeated ones", "ExcelApi", "1.12"),
  excel_merged_areas: probe("Naming the merged area that refused a write", "ExcelApi", "1.13"),
  excel_data_types: probe("Telling pictures and data types in cells from errors", "ExcelApi", "1.16"),
  excel_notes: probe("Seeing notes before a sort", "ExcelApi", "1.18"),
  excel_activation_event: probe("Following workbook activation", "ExcelApi", "1.13"),
  excel_raise_window: probe("Raising the window", "ExcelApiDesktop", "1.1"),
};

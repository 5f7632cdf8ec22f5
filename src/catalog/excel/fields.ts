import * as z from "zod";

export const sheet = z.union([z.string().min(1), z.int().min(1)]).optional()
  .describe("Name or number; default: the one in the address, else the active sheet.");

/** For operations whose range can name the sheet, or whose summary explains it. */
export const bareSheet = z.union([z.string().min(1), z.int().min(1)]).optional();

export const address = z.string().min(1).max(1000);
export const flag = z.boolean().optional();
export const label = z.string().min(1).max(255).optional();
export const color = z.string().regex(/^#[\da-fA-F]{6}$/, "a colour is written #RRGGBB");
export const colorOrNone = z.string().regex(/^(#[\da-fA-F]{6}|none)$/, "a colour is #RRGGBB or none")
  .optional();

export const forceWithoutBackup = flag.describe("Go on even if Office cannot give a backup.");

/** In the result of a write that went through a whole-file backup. */
export const backup = z.string().optional();

/** Settings as read back from Excel, under the names of the arguments that set them. */
export const settings = z.record(z.string(), z.unknown());

export const cellValue = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type CellValue = z.infer<typeof cellValue>;

export const literal = z.boolean().optional().describe("Keep strings like =A1 and 2031-04-03 as text.");
export const allowOverwrite = z.boolean().optional().describe("Replace cells that are not empty.");

/** The ways past the guards of every write to cells. */
export const writeGuards = {
  allow_external: z.boolean().optional().describe("Allow formulas that reach outside the workbook."),
  force: z.boolean().optional()
    .describe(
      "Replace what cannot be restored exactly: legacy array formulas, linked data types and pictures.",
    ),
};

export const writeReport = z.object({
  address: z.string(),
  cells_written: z.int(),
  /** Cells that were not empty before. */
  cells_overwritten: z.int(),
  /** What the first formulas written came to, by cell. */
  results: z.record(z.string(), cellValue).optional(),
  error_count: z.int(),
  errors: z.array(z.object({ cell: z.string(), error: z.string(), formula: z.string() })),
  note: z.string().optional(),
});

export type WriteReport = z.infer<typeof writeReport>;

/** In the result of a write that can break formulas elsewhere. Protected sheets are not checked. */
export const breakage = {
  new_error_count: z.int().optional(),
  error_cells: z.array(z.string()).optional(),
  unchecked_sheets: z.array(z.string()).optional(),
};

import * as z from "zod";
import { HOSTS } from "../protocol/hosts.ts";
import { LIMITS } from "../protocol/limits.ts";
import { defineOperation } from "./define.ts";

/** What the bridge asks of the pane for a batch: steps that are already validated. */
export type BatchRequest = { steps: { op: string; args: Record<string, unknown> }[] };

export const officeOperations = {
  list_documents: defineOperation({
    summary: "The Excel, Word and PowerPoint documents that are open with the add-in.",
    effect: "read",
    runsIn: "bridge",
    untargeted: true,
    args: z.object({}),
    data: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        host: z.enum(HOSTS),
        focused: z.boolean(),
        windows: z.int(),
      }),
    ),
    example: {},
  }),

  describe: defineOperation({
    summary: "List every operation, or give one's full arguments and an example.",
    effect: "read",
    runsIn: "bridge",
    untargeted: true,
    args: z.object({ op: z.string().min(1).optional().describe("Such as excel.read_range.") }),
    data: z.union([
      z.array(z.object({ op: z.string(), summary: z.string(), available: z.boolean() })),
      z.object({
        op: z.string(),
        summary: z.string(),
        details: z.string().optional(),
        available: z.boolean(),
        args: z.record(z.string(), z.unknown()),
        example: z.record(z.string(), z.unknown()),
      }),
    ]),
    example: { op: "excel.write_cells" },
  }),

  batch: defineOperation({
    summary: "Run operations in order on one document: all or nothing, one undo entry, far faster than " +
      "separate calls. Gives each step's data. Runs any operation that describe lists.",
    details: "Every step is validated before any runs. A failure keeps its own error code, names the step " +
      "and takes the earlier steps back. Operations that cannot be taken back with the others (history, " +
      "export_file, activate and the listings) must be the only step.",
    effect: "write",
    runsIn: "both",
    args: z.object({
      steps: z.array(z.strictObject({
        op: z.string().describe("Such as excel.write_cells."),
        args: z.record(z.string(), z.unknown()).optional(),
      })).min(1).max(LIMITS.stepsPerBatch),
    }),
    data: z.array(z.unknown()),
    example: {
      steps: [
        { op: "excel.write_cells", args: { start_cell: "A1", values: [[2], [3]] } },
        { op: "excel.fill_formula", args: { range: "B1:B2", formula: "=A1*10" } },
      ],
    },
  }),
};

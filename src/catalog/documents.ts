import * as z from "zod";
import { HOSTS } from "../protocol/hosts.ts";
import { defineOperation } from "./define.ts";

/** What the bridge asks of the pane for `export_file`. The file comes back in `file_chunk` frames. */
export type ExportRequest = { format: "native" | "pdf" };

/** The operations that every host has. */
export const documentOperations = {
  get_target: defineOperation({
    summary: "The document that calls go to when they name none, with its path; null if there is none.",
    effect: "read",
    runsIn: "bridge",
    args: z.object({}),
    data: z.object({ app: z.enum(HOSTS), doc_id: z.string(), name: z.string(), path: z.string().nullable() })
      .nullable(),
    example: {},
  }),

  list_docs: defineOperation({
    summary: "This app's attached documents by doc_id, with their paths.",
    effect: "read",
    runsIn: "bridge",
    untargeted: true,
    args: z.object({}),
    data: z.record(
      z.string(),
      z.object({ name: z.string(), path: z.string().nullable(), active: z.boolean() }),
    ),
    example: {},
  }),

  activate: defineOperation({
    summary: "Make a document the default target and raise its window.",
    details:
      "Name it with doc_id or document. Where Office cannot raise a window the target still changes, " +
      "and reason says why raised is false.",
    effect: "outside",
    runsIn: "both",
    args: z.object({}),
    data: z.object({ raised: z.boolean(), reason: z.string().optional() }),
    example: { document: "Budget.xlsx" },
  }),

  get_capabilities: defineOperation({
    summary: "This Office's platform, version and requirement sets, and what it cannot do.",
    effect: "read",
    args: z.object({}),
    data: z.object({
      platform: z.string(),
      version: z.string(),
      locale: z.string(),
      requirement_sets: z.record(z.string(), z.string()),
      unavailable: z.array(z.object({
        capability: z.string(),
        needs: z.string(),
        reason: z.string(),
        operations: z.array(z.string()),
      })),
    }),
    example: {},
  }),

  export_file: defineOperation({
    summary: "Save a copy of the live document in its own format or as PDF, by the path's extension.",
    details: "The folder must exist and be outside the bridge's home. The open document stays where it is.",
    effect: "outside",
    runsIn: "both",
    args: z.object({
      path: z.string().min(1).describe("Absolute, or relative to the client's folder."),
      overwrite: z.boolean().optional().describe("Replace an existing file."),
    }),
    data: z.object({ path: z.string(), bytes: z.int() }),
    example: { path: "report.pdf" },
  }),
};

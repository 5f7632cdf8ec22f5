import * as z from "zod";

const expectedTarget = z.strictObject({
  doc_id: z.string().min(1).optional(),
  name: z.string().min(1).optional(),
  path: z.string().min(1).optional(),
}).refine((target) => Object.keys(target).length > 0, "give at least one of doc_id, name and path");

/** Taken by every document operation. */
export const readTargeting = {
  document: z.string().min(1).optional().describe('A doc_id, a whole name or "active" (the default).'),
  doc_id: z.string().min(1).optional().describe("An exact doc_id, in place of document."),
};

export const writeTargeting = {
  ...readTargeting,
  expected_target: expectedTarget.optional().describe("Write only to the document that matches every key."),
};

export type Targeting = z.output<z.ZodObject<typeof writeTargeting>>;

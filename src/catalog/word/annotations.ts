import * as z from "zod";
import { defineOperation } from "../define.ts";
import { anchor, ordinal, someText, text } from "./fields.ts";

export const annotationOperations = {
  footnotes: defineOperation({
    summary: "List footnotes or endnotes, add one after find or a paragraph, or delete one by number.",
    details: "Adding and deleting need WordApi 1.5.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    needs: ["word_text"],
    args: z.object({
      action: z.enum(["list", "add", "delete"]).default("list"),
      kind: z.enum(["footnote", "endnote"]).default("footnote"),
      text: someText.optional(),
      number: ordinal.optional(),
      ...anchor,
    }),
    rare: ["occurrence"],
    data: z.object({ notes: z.array(z.object({ number: z.int(), paragraph: z.int(), text: z.string() })) }),
    example: { action: "add", find: "12%", text: "Unaudited." },
  }),

  content_controls: defineOperation({
    summary: "List a template's content controls, fill them, or add one around find.",
    details: "name is a tag, a title or an id, and every control of that name is filled. A check box takes " +
      "true or false. Drop-down lists, pictures, locked controls and those in text boxes are refused.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    needs: ["word_text"],
    args: z.object({
      action: z.enum(["list", "fill", "add"]).default("list"),
      values: z.array(z.strictObject({ name: someText, value: z.union([text, z.boolean()]) })).min(1)
        .optional(),
      tag: someText.max(64).optional(),
      title: someText.max(64).optional(),
      ...anchor,
    }),
    rare: ["title", "occurrence", "paragraph"],
    data: z.object({
      controls: z.array(z.object({
        id: z.int(),
        tag: z.string(),
        title: z.string(),
        type: z.string(),
        paragraph: z.int(),
        /** Null while it shows its placeholder. */
        value: z.union([z.string(), z.boolean(), z.null()]),
        locked: z.boolean(),
      })),
    }),
    example: { action: "fill", values: [{ name: "client", value: "Acme Ltd" }] },
  }),
};

import * as z from "zod";
import { defineOperation } from "../define.ts";
import { anchor, ordinal, someText } from "./fields.ts";

const remark = z.object({ id: z.string(), author: z.string(), date: z.string(), text: z.string() });

export const reviewOperations = {
  tracked_changes: defineOperation({
    summary:
      "List tracked changes, switch tracking with mode, or accept or reject: ids, an author's, or all.",
    details: "An id is a change's place in the list, so list again after any edit. Accepting and rejecting " +
      "need WordApi 1.6. The reply lists the changes that remain.",
    effect: "write",
    onlyReads: ({ action, mode }) => action === "list" && mode === undefined,
    needs: ["word_text"],
    argumentNeeds: { mode: "word_tracking" },
    args: z.object({
      action: z.enum(["list", "accept", "reject"]).default("list"),
      mode: z.enum(["on", "off"]).optional(),
      ids: z.array(ordinal).min(1).optional(),
      author: someText.optional(),
    }),
    data: z.object({
      tracking: z.boolean(),
      changes: z.array(z.object({
        id: z.int(),
        type: z.enum(["insertion", "deletion", "formatting"]),
        author: z.string(),
        date: z.string().optional(),
        paragraph: z.int(),
        text: z.string(),
      })),
    }),
    example: { mode: "on" },
  }),

  comments: defineOperation({
    summary: "List comments, add one on find or a paragraph, or act on a thread by id.",
    details: "Comments are written in the user's name. A write replies with the thread that it changed.",
    effect: "write",
    onlyReads: ({ action }) => action === "list",
    needs: ["word_comments"],
    args: z.object({
      action: z.enum(["list", "add", "reply", "resolve", "reopen", "delete"]).default("list"),
      id: z.string().min(1).optional(),
      text: someText.optional(),
      ...anchor,
    }),
    rare: ["occurrence"],
    data: z.object({
      comments: z.array(remark.extend({
        resolved: z.boolean(),
        paragraph: z.int().optional(),
        quote: z.string(),
        replies: z.array(remark),
      })),
    }),
    example: { action: "add", find: "30 days", text: "Is this long enough?" },
  }),
};

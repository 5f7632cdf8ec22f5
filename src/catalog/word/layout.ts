import * as z from "zod";
import { defineOperation } from "../define.ts";
import { alignment, ordinal, place, points, text, written } from "./fields.ts";

const page = {
  orientation: z.enum(["portrait", "landscape"]),
  width: points.min(72),
  height: points.min(72),
  top_margin: points,
  bottom_margin: points,
  left_margin: points,
  right_margin: points,
  different_first_page: z.boolean(),
  different_even_pages: z.boolean(),
};

export const layoutOperations = {
  headers_footers: defineOperation({
    summary: "Read a section's header and footer, or set them. {page} and {pages} become page numbers.",
    details:
      "Setting replaces all that is there, so one that holds anything needs allow_overwrite. A section " +
      "linked to the one before shares its header. first_page and even_pages show only once page_setup turns " +
      "them on.",
    effect: "write",
    onlyReads: ({ header, footer }) => header === undefined && footer === undefined,
    needs: ["word_text"],
    args: z.object({
      header: text.optional(),
      footer: text.optional(),
      alignment: alignment.optional(),
      section: ordinal.max(1000).default(1),
      pages: z.enum(["primary", "first_page", "even_pages"]).default("primary"),
      allow_overwrite: z.boolean().optional(),
    }),
    rare: ["pages"],
    data: z.object({ header: z.string(), footer: z.string() }),
    example: { footer: "Page {page} of {pages}", alignment: "center" },
  }),

  page_setup: defineOperation({
    summary: "Read or set paper, orientation and margins, in points, for one section or all.",
    effect: "write",
    onlyReads: ({ section: _, ...settings }) => Object.keys(settings).length === 0,
    needs: ["word_page_setup"],
    args: z.object({
      section: ordinal.optional(),
      paper: z.enum(["letter", "legal", "a3", "a4", "a5"]).optional(),
      ...z.object(page).partial().shape,
    }),
    rare: ["width", "height", "different_first_page", "different_even_pages"],
    data: z.object({
      sections: z.array(
        z.object({ section: z.int(), ...page, top_margin: z.number(), bottom_margin: z.number() }),
      ),
    }),
    example: { paper: "a4", orientation: "landscape" },
  }),

  table_of_contents: defineOperation({
    summary: "Add a table of contents (default: at the start), or rebuild the one that is there.",
    details:
      "It is a real field, filled with the headings. Word is then asked to add the page numbers; where " +
      "it cannot, page_numbers is false and note says what the user can do.",
    effect: "write",
    needs: ["word_text"],
    args: z.object({ levels: ordinal.max(9).optional().describe("Default 3."), ...place }),
    data: written.extend({ entries: z.int(), page_numbers: z.boolean(), note: z.string().optional() }),
    example: { levels: 2 },
  }),
};

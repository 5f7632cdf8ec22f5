import * as z from "zod";

export const WORD_LIMITS = {
  characters: 2_000_000,
  blocks: 10_000,
  matches: 20_000,
  paragraphsPerRead: 10_000,
  /** Word's own. */
  tableColumns: 63,
  tableCells: 50_000,
} as const;

// XML has no way to hold these. Word stores the other control characters as elements.
// deno-lint-ignore no-control-regex
const UNSTORABLE = /[\0-\x08\x0e-\x1d\ufffe\uffff\p{Cs}]/u;

export function storable(value: string): boolean {
  return !UNSTORABLE.test(value);
}

export const text = z.string().max(WORD_LIMITS.characters).refine(storable, {
  error: ({ input }) => {
    const code = UNSTORABLE.exec(String(input))![0].charCodeAt(0).toString(16).toUpperCase();
    return `a Word document cannot hold U+${code.padStart(4, "0")}; remove it`;
  },
});

export const someText = text.min(1);
export const ordinal = z.int().min(1);
export const color = z.string().regex(/^#[\da-f]{6}$/i, "a colour is written #RRGGBB");
export const alignment = z.enum(["left", "center", "right", "justify"]);

/** Word's longest measure is 22 inches. */
export const points = z.number().min(0).max(1584);
const indent = z.number().min(-1584).max(1584);

/** The only highlights that Word has, by their names in a file. */
export const HIGHLIGHTS = {
  yellow: "#FFFF00",
  green: "#00FF00",
  cyan: "#00FFFF",
  magenta: "#FF00FF",
  blue: "#0000FF",
  red: "#FF0000",
  lightGray: "#C0C0C0",
  none: null,
};

export const fontFormat = {
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  underline: z.boolean().optional(),
  strikethrough: z.boolean().optional(),
  size: z.number().min(1).max(1638).multipleOf(0.5).optional(),
  font: someText.max(31).optional(),
  color: color.optional().describe("#RRGGBB"),
  highlight: z.enum(Object.keys(HIGHLIGHTS) as (keyof typeof HIGHLIGHTS)[]).optional(),
};

export const paragraphFormat = {
  style: someText.max(255).optional(),
  alignment: alignment.optional(),
  space_before: points.optional(),
  space_after: points.optional(),
  line_spacing: z.number().min(0.25).max(132).optional().describe("In lines."),
  left_indent: indent.optional(),
  right_indent: indent.optional(),
  first_line_indent: indent.optional(),
};

export const formatting = { ...fontFormat, ...paragraphFormat };
export type Formatting = z.output<z.ZodObject<typeof formatting>>;

/** Where new paragraphs go: at the end, unless one of these is given. */
export const place = { location: z.enum(["start", "end"]).optional(), after_paragraph: ordinal.optional() };
export type Place = z.output<z.ZodObject<typeof place>>;

export const span = { from: ordinal.optional(), to: ordinal.optional() };
export type Span = z.output<z.ZodObject<typeof span>>;

export const matching = { match_case: z.boolean().optional(), whole_word: z.boolean().optional() };
export type Matching = z.output<z.ZodObject<typeof matching>>;

/** One passage: a paragraph, or text that occurs once in it or in the document. */
export const anchor = {
  paragraph: ordinal.optional(),
  find: someText.optional(),
  occurrence: ordinal.optional().describe("Which match of find, if there are several."),
};
export type Anchor = z.output<z.ZodObject<typeof anchor>>;

/** The paragraphs written, and whether Word tracked the change. */
export const written = z.object({ from: z.int(), to: z.int(), tracked: z.boolean() });
export type Written = z.output<typeof written>;

export function isSafeLink(url: string): boolean {
  return /^(https?:\/\/[^/]|mailto:)[^\s\p{Cc}]+$/iu.test(url) && storable(url);
}

export const LINK_RULE = "a link starts with http://, https:// or mailto: and has no spaces";

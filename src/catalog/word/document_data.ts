import * as z from "zod";

const paragraphData = z.object({
  index: z.int(),
  text: z.string(),
  style: z.string(),
  heading: z.int().optional(),
  list: z.object({ level: z.int(), ordered: z.boolean(), label: z.string().optional() }).optional(),
  cell: z.object({ table: z.int(), row: z.int(), column: z.int() }).optional(),
  links: z.array(z.object({ text: z.string(), url: z.string() })).optional(),
  /** What it holds besides text, such as "picture: Logo" or "footnote 2". */
  objects: z.array(z.string()).optional(),
  /** A tracked deletion of the whole paragraph. It keeps its number until that is accepted. */
  deleted: z.literal(true).optional(),
});

export type ParagraphData = z.output<typeof paragraphData>;

export const documentData = z.object({ paragraphs: z.array(paragraphData), next: z.string().optional() });

function lineOf({ index, text, style, heading, list, links = [], objects = [] }: ParagraphData): string {
  const marker = list && (list.ordered ? list.label ?? "1." : "-");
  const lead = heading
    ? `${"#".repeat(heading)} ${marker ? `${marker} ` : ""}`
    : list
    ? `${"  ".repeat(list.level - 1)}${marker} `
    : "";
  const notes = [
    ...heading || list || style === "Normal" ? [] : [`style: ${style}`],
    ...links.map(({ text, url }) => `link: [${text}](${url})`),
    ...objects,
  ];
  const shown = `${text}${notes.map((note) => ` {${note}}`).join("")}`;
  return `[${index}] ${lead}${shown.replace(/\n/g, "\\n").replace(/\f/g, "{page break}")}`;
}

function separator(previous: ParagraphData | undefined, { cell }: ParagraphData): string {
  const last = previous?.cell;
  const end = last ? " |\n" : previous ? "\n" : "";
  if (!cell) return end;
  if (last?.table !== cell.table) return `${end}Table ${cell.table}:\n| `;
  return last.row !== cell.row ? `${end}| ` : last.column !== cell.column ? " | " : " ";
}

/** Markdown with a number before each paragraph. Text is not escaped, so that it can be quoted back. */
export function renderDocument({ paragraphs, next }: z.output<typeof documentData>, budget: number): string {
  let shown = "";
  let previous: ParagraphData | undefined;
  for (const paragraph of paragraphs.filter(({ deleted }) => !deleted)) {
    const line = separator(previous, paragraph) + lineOf(paragraph);
    if (previous && shown.length + line.length > budget - 100) {
      next = String(paragraph.index);
      break;
    }
    shown += line;
    previous = paragraph;
  }
  return shown + (previous?.cell ? " |" : "") + (next ? `\nFor more, repeat with cursor "${next}".` : "");
}

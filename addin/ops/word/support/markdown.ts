import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type Formatting, storable } from "../../../../src/catalog/word/fields.ts";
import { quote } from "../../../../src/protocol/text.ts";
import type { Composer, ListPlace } from "./composer.ts";
import { invalid } from "./refusals.ts";
import { w } from "./xml.ts";

const CODE_FONT = "Consolas";
const EMPHASIS = { strong: "bold", em: "italic", del: "strikethrough" };
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\xa0" };

function decoded(text: string): string {
  return text.replace(
    /&(?:#(\d{1,6}|x[\da-f]{1,5})|(amp|lt|gt|quot|apos|nbsp));/gi,
    (entity, code?: string, name = "") => {
      const character = code ? String.fromCodePoint(Number(`0${code}`)) : ENTITIES[name] ?? entity;
      return storable(character) ? character : entity;
    },
  );
}

export function composeMarkdown(composer: Composer, markdown: string, base: Formatting): void {
  function inline(tokens: Token[], format: Formatting, style?: string): string {
    return (tokens as MarkedToken[]).map((token) => {
      switch (token.type) {
        case "strong":
        case "em":
        case "del":
          return inline(token.tokens, { ...format, [EMPHASIS[token.type]]: true }, style);
        case "link":
          return composer.link(
            decoded(token.href).replace(/ /g, "%20"),
            inline(token.tokens, format, "Hyperlink"),
          );
        case "image":
          throw invalid(
            `Markdown cannot bring in the picture ${quote(token.href)}. Use insert_image for it.`,
          );
        case "codespan":
          return composer.runs(token.text, { ...format, font: CODE_FONT }, style);
        case "br":
          return composer.runs("\n");
        case "escape":
          return composer.runs(token.text, format, style);
        case "checkbox":
          return composer.runs(token.checked ? "☒ " : "☐ ", format);
        default:
          return composer.runs(decoded(token.raw.replace(/\n/g, " ")), format, style);
      }
    }).join("");
  }

  function list(
    { ordered, start, items }: Tokens.List,
    format: Formatting,
    outer?: ListPlace & { ordered: boolean },
  ): void {
    const level = outer ? outer.level + 1 : 0;
    const first = start === "" ? 1 : start;
    const id = outer?.ordered === ordered && first === 1 ? outer.id : composer.list(ordered, first, level);
    for (const item of items) {
      const tokens = (item.tokens as MarkedToken[]).filter(({ type }) => type !== "space");
      const box = tokens[0]?.type === "checkbox" ? inline(tokens.splice(0, 1), format) : "";
      const lead = /^(text|paragraph)$/.test(tokens[0]?.type ?? "")
        ? tokens.shift() as Tokens.Paragraph
        : undefined;
      composer.paragraph(box + inline(lead?.tokens ?? [], format), format, { id, level });
      for (const token of tokens) {
        if (token.type === "list") list(token, format, { id, level, ordered });
        else block(token, { left_indent: 36 * (level + 1), ...format });
      }
    }
  }

  function block(token: MarkedToken, format: Formatting): void {
    switch (token.type) {
      case "space":
      case "def":
        return;
      case "heading":
        return composer.paragraph(inline(token.tokens, format), {
          ...format,
          style: `heading ${token.depth}`,
        });
      case "paragraph":
      case "text":
        return composer.paragraph(inline(token.tokens ?? [token], format), format);
      case "list":
        return list(token, format);
      case "blockquote":
        return token.tokens.forEach((inner) => block(inner as MarkedToken, { ...format, style: "Quote" }));
      case "code":
        return composer.paragraph(composer.runs(token.text, { ...format, font: CODE_FONT }), format);
      case "hr":
        return composer.paragraph(
          "",
          {},
          undefined,
          w("pBdr", {}, w("bottom", { val: "single", sz: 6, color: "auto" })),
        );
      case "table": {
        const rows = [token.header, ...token.rows].map((row, at) =>
          row.map(({ tokens }) => [inline(tokens, at === 0 ? { bold: true, ...format } : format)])
        );
        return composer.table(rows, true, token.align.map((side) => side ?? undefined));
      }
      default:
        return composer.paragraph(composer.runs(token.raw.trimEnd(), format), format);
    }
  }

  for (const token of Lexer.lex(markdown)) block(token as MarkedToken, base);
}

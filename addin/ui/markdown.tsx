import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

function renderAll(tokens: Token[] = []): ComponentChildren {
  return (tokens as MarkedToken[]).map(renderToken);
}

function renderTable({ header, rows }: Tokens.Table): VNode {
  const alignment = ({ align }: Tokens.TableCell): string | undefined => align ? `align-${align}` : undefined;
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label="Table">
      <table>
        <thead>
          <tr>
            {header.map((cell, c) => <th key={c} class={alignment(cell)}>{renderAll(cell.tokens)}</th>)}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={r}>
              {row.map((cell, c) => <td key={c} class={alignment(cell)}>{renderAll(cell.tokens)}</td>)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function renderToken(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "paragraph":
      return <p>{renderAll(token.tokens)}</p>;
    case "heading":
      // A reply's headings are no part of the pane's outline.
      return <p class="heading">{renderAll(token.tokens)}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return <token.type>{renderAll(token.tokens)}</token.type>;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre><code>{token.text}</code></pre>;
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{renderAll(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return renderTable(token);
    case "link":
      if (!/^(https?:\/\/|mailto:)/i.test(token.href)) return renderAll(token.tokens);
      return (
        <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer">
          {renderAll(token.tokens)}
        </a>
      );
    case "image":
      // Loading it would send its address, and whatever a model put there, to a stranger.
      return `[Picture${token.text && `: ${token.text}`}]`;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "space":
    case "def":
      return null;
    case "escape":
      return token.text;
    case "text":
      return token.tokens
        ? renderAll(token.tokens)
        : token.text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name) => ENTITIES[name]!);
    default:
      return token.raw;
  }
}

/** Builds elements from Markdown's tokens and never from HTML, so markup in the text stays text. */
export function Markdown({ text }: { text: string }): VNode {
  return useMemo(() => <div class="markdown">{renderAll(Lexer.lex(text))}</div>, [text]);
}

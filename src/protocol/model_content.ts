import type { ModelView } from "./envelope.ts";

export type Content = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

/** A tool's result, as both MCP and Pi take it. */
export function contentOf({ text, image }: ModelView): Content[] {
  return [{ type: "text", text }, ...image ? [{ type: "image" as const, ...image }] : []];
}

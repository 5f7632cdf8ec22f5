import type { ModelView } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import { quote } from "../protocol/text.ts";
import { findOperation, type Operation } from "./mod.ts";
import type { BatchRequest } from "./office.ts";

const CUT = "\nCut here: ask for less at a time to get the rest.";

/** Room for the line that names the changed document. */
const FOOTER_CHARACTERS = 400;

function isImage(data: unknown): data is { image_base64: string; mime_type: string } {
  return typeof data === "object" && data !== null && "image_base64" in data && "mime_type" in data;
}

function cut(text: string, budget: number): string {
  if (text.length <= budget) return text;
  const kept = text.slice(0, Math.max(0, budget - CUT.length));
  const lastRecordEnd = Math.max(
    kept.lastIndexOf("\n"),
    kept.lastIndexOf("},") + 1,
    kept.lastIndexOf("],") + 1,
  );
  return (lastRecordEnd > 0 ? kept.slice(0, lastRecordEnd) : kept) + CUT;
}

/** The data comes from a pane as it is, so it may not be what the operation promises. */
function renderingOf({ render, data: schema }: Operation, data: unknown, budget: number): string | undefined {
  try {
    return render && schema.safeParse(data).success ? render(data, budget) : undefined;
  } catch {
    return undefined;
  }
}

function viewOf(operation: Operation, data: unknown, budget: number): ModelView {
  if (data === null && operation.effect !== "read") {
    return { text: `ok (${operation.name})`, rendered: false };
  }
  if (isImage(data)) {
    const { image_base64, mime_type, ...rest } = data;
    return {
      text: JSON.stringify(rest),
      rendered: false,
      image: { data: image_base64, mimeType: mime_type },
    };
  }
  const text = renderingOf(operation, data, budget);
  return { text: cut(text ?? JSON.stringify(data), budget), rendered: text !== undefined };
}

function batchView({ steps }: BatchRequest, data: unknown[], budget: number): ModelView {
  let room = budget;
  const views = steps.map((step, index) => {
    const view = viewOf(findOperation(step.op), data[index] ?? null, Math.max(room, 1000));
    room -= view.text.length + 6;
    return view;
  });
  if (!views.some(({ rendered, image }) => rendered || image)) {
    return { text: cut(JSON.stringify(data), budget), rendered: false };
  }
  const text = views.map((view, index) => `${index + 1}. ${view.text}`).join("\n");
  return { text: cut(text, budget), rendered: true, image: views.findLast((view) => view.image)?.image };
}

/** The one place that turns an operation's data into what a model reads. */
export function modelView(
  operation: Operation,
  args: Record<string, unknown>,
  data: unknown,
  changedDocument?: { id: string; name: string },
): ModelView {
  const budget = LIMITS.charactersForModels - FOOTER_CHARACTERS;
  const view = operation.id === "office.batch" && Array.isArray(data)
    ? batchView(args as BatchRequest, data, budget)
    : viewOf(operation, data, budget);
  if (operation.deprecated) view.text += `\nDeprecated. ${operation.deprecated}`;
  if (changedDocument) view.text += `\nChanged ${quote(changedDocument.name, 50)} (${changedDocument.id})`;
  return view;
}

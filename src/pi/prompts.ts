import { MODEL_GUIDANCE } from "../catalog/guidance.ts";
import type { AgentOrder } from "../protocol/agents.ts";
import type { DocumentSummary } from "../protocol/envelope.ts";
import { quote } from "../protocol/text.ts";

export type Prompt = Extract<AgentOrder, { type: "prompt" }>;

/** A JSON string that can neither end the tag around it nor open one. */
function inertName(name: string): string {
  return quote(name, 300).replace(/[[\]<>`]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
}

/** The document goes in the prompt itself, because a queued message gets no system prompt of its own. */
export function tagged({ asker, name, text, selection }: Prompt): string {
  const tag = `[office:${asker.host} ${inertName(name)} id=${asker.doc_id}]`;
  return `${tag} ${text}${selection === undefined ? "" : `\n\n(Selection: ${inertName(selection)})`}`;
}

export function systemPromptSection(documents: DocumentSummary[] | undefined): string {
  if (!documents?.length) {
    return "# Office\nNo Office document is attached. To work in one, the user must open it with the Office Bridge add-in.";
  }
  return [
    "# Office",
    MODEL_GUIDANCE,
    "A message that starts with [office:…] was typed in that document's pane, and calls in reply to it go " +
    "to that document unless they name another. The user may refer to a document as #name or #id.",
    "Attached documents:",
    ...documents.map(({ host, name, id, focused }) =>
      `- ${host} ${inertName(name)} id=${id}${focused ? " (focused)" : ""}`
    ),
  ].join("\n");
}

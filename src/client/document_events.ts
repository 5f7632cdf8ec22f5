import type { DocumentSummary } from "../protocol/envelope.ts";

export interface DocumentEvent {
  /** `changed` is a new name or number of windows, or losing the focus. */
  type: "attached" | "detached" | "focused" | "changed";
  document: DocumentSummary;
}

export function eventsBetween(before: DocumentSummary[], after: DocumentSummary[]): DocumentEvent[] {
  const events = before.filter(({ id }) => !after.some((document) => document.id === id))
    .map((document): DocumentEvent => ({ type: "detached", document }));
  for (const document of after) {
    const was = before.find(({ id }) => id === document.id);
    if (!was) events.push({ type: "attached", document });
    else if (
      was.name !== document.name || was.windows !== document.windows || (was.focused && !document.focused)
    ) {
      events.push({ type: "changed", document });
    }
    if (document.focused && !was?.focused) events.push({ type: "focused", document });
  }
  return events;
}

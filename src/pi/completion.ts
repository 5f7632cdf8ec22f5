import type { DocumentSummary } from "../protocol/envelope.ts";
import { inert } from "../protocol/text.ts";
import type { AutocompleteProvider, Suggestion } from "./api.ts";

function suggestionsFor(documents: DocumentSummary[], typed: string): Suggestion[] {
  const folded = (name: string): string => name.toLowerCase();
  // Once a space has been typed the user may have moved on, so only the start of a name still matches.
  const matches = ({ name, id }: DocumentSummary): boolean =>
    typed.includes(" ")
      ? folded(name).startsWith(typed)
      : folded(name).includes(typed) || id.startsWith(typed);
  return documents.filter(matches).sort((a, b) => Number(b.focused) - Number(a.focused)).map(
    ({ id, name, host, focused }) => {
      const isShared = documents.filter((other) => folded(other.name) === folded(name)).length > 1;
      // A name that could pass for markup or another line would not stay inert in the user's own message.
      const isUnsafe = inert(name) !== name || /[[\]<>"`]/.test(name);
      const description = [host, focused && "focused", isShared && id].filter(Boolean).join(" · ");
      return { value: `#${isShared || isUnsafe ? id : name}`, label: inert(name), description };
    },
  );
}

/** Adds `#` for documents to whatever completes the editor's text already. */
export function withDocuments(
  current: AutocompleteProvider,
  documents: () => DocumentSummary[],
): AutocompleteProvider {
  const ours = new WeakSet<Suggestion>();
  return {
    triggerCharacters: [...new Set([...current.triggerCharacters ?? [], "#"])],

    getSuggestions(lines, line, column, options) {
      const prefix = /(?<=^|\s)#[^#]*$/.exec(lines[line]?.slice(0, column) ?? "")?.[0];
      const items = prefix === undefined ? [] : suggestionsFor(documents(), prefix.slice(1).toLowerCase());
      if (items.length === 0) return current.getSuggestions(lines, line, column, options);
      for (const item of items) ours.add(item);
      return Promise.resolve({ items, prefix: prefix! });
    },

    applyCompletion(lines, line, column, item, prefix) {
      if (!ours.has(item)) return current.applyCompletion(lines, line, column, item, prefix);
      const before = `${lines[line]!.slice(0, column - prefix.length)}${item.value} `;
      return {
        lines: lines.with(line, before + lines[line]!.slice(column)),
        cursorLine: line,
        cursorCol: before.length,
      };
    },

    shouldTriggerFileCompletion: (...position) => current.shouldTriggerFileCompletion?.(...position) ?? true,
  };
}

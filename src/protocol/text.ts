import { distance } from "fastest-levenshtein";

// Control, line-separating and direction-changing characters can forge lines or drive a terminal.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Untrusted text as one inert line. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Untrusted text in quotes, short enough for a message. */
export function quote(text: string, longest = 120): string {
  return inert(JSON.stringify(text.length > longest ? `${text.slice(0, longest)}…` : text));
}

/** The first few items, and how many more there are. */
export function listSome(items: readonly string[], most = 20, total = items.length): string {
  return items.slice(0, most).join(", ") + (total > most ? ` and ${total - most} more` : "");
}

export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  const score = (candidate: string): number => {
    const known = candidate.toLowerCase();
    return distance(typed, known) * (known.includes(typed) || typed.includes(known) ? 0.2 : 1);
  };
  return [...candidates].sort((a, b) => score(a) - score(b))[0];
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  const match = nearest(word, candidates);
  return match === undefined ? "" : ` Did you mean ${quote(match)}?`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** What may happen to a document: writes run, wait for the user's approval, or are refused. */
export const MODES = ["auto", "ask", "read_only"] as const;
export type Mode = typeof MODES[number];

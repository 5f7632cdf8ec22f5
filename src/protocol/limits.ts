export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  /** A request body or a pane frame. */
  messageBytes: 32 * MEGABYTE,
  jsonDepth: 64,
  /** Enough for the largest write, as one column. */
  jsonValues: 4_200_000,
  jsonEntries: 20_000,
  imageBytes: 20 * MEGABYTE,
  importBytes: 200 * MEGABYTE,
  cellsPerRead: 200_000,
  cellsPerReadForModels: 2_000,
  cellsPerWrite: 2_000_000,
  charactersForModels: 50_000,
  waitingCallsPerDocument: 256,
  promptCharacters: 100_000,
  waitingPrompts: 50,
  stepsPerBatch: 500,
  defaultTimeoutMs: 120_000,
  longestTimeoutMs: 3_600_000,
  requestIdLifetimeMs: 600_000,
} as const;

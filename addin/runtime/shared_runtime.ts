export function hasSharedRuntime(): boolean {
  return Office.context.requirements.isSetSupported("SharedRuntime", "1.1");
}

export async function startsWithDocument(): Promise<boolean> {
  return await Office.addin.getStartupBehavior() === Office.StartupBehavior.load;
}

/** Office keeps this in the document, and applies it from the next time that is opened. */
export function setStartsWithDocument(starts: boolean): Promise<void> {
  return Office.addin.setStartupBehavior(starts ? Office.StartupBehavior.load : Office.StartupBehavior.none);
}

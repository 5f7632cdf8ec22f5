import type { WordFile } from "./file.ts";
import { formatOf, makeRun, runsIn } from "./text.ts";
import { attribute, before, child, type Element, every, find, remove } from "./wml.ts";

function bindingOf(control: Element): string | undefined {
  const binding = find(control, "sdtPr", "dataBinding");
  return binding && `${attribute(binding, "w:storeItemID")} ${attribute(binding, "w:xpath")}`;
}

/** A bound control shows its data, whatever its markup holds (ECMA-376, dataBinding). Placeholders are not kept here. */
export function showBoundValues(file: WordFile, root: Element, except?: Element): void {
  for (const control of every(root, /^sdt$/).filter((each) => each !== except)) {
    const value = file.boundValues.get(bindingOf(control)!);
    const runs = runsIn(child(control, "sdtContent")!);
    if (!value || runs.map(({ textContent }) => textContent).join("") === value) continue;
    remove(find(control, "sdtPr", "showingPlcHdr"));
    before(runs[0], makeRun(control, value, formatOf(runs[0])));
    runs.forEach(remove);
  }
}

export function storeBoundValue(file: WordFile, control: Element, value: string): void {
  if (!bindingOf(control)) return;
  file.boundValues.set(bindingOf(control)!, value);
  showBoundValues(file, file.body, control);
}

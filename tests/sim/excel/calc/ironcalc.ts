import { initSync, Model } from "@ironcalc/wasm";

let loaded = false;
const functions = new Map<string, boolean>();

/** Lends an empty IronCalc workbook that calculates only when asked to. */
export function withModel<T>(use: (model: Model) => T): T {
  if (!loaded) {
    initSync({ module: Deno.readFileSync(new URL("wasm_bg.wasm", import.meta.resolve("@ironcalc/wasm"))) });
  }
  loaded = true;
  const model = new Model("calculation", "en", "UTC", "en");
  try {
    model.pauseEvaluation();
    return use(model);
  } finally {
    model.free();
  }
}

/** `name` is in upper case. */
export function engineHasFunction(name: string): boolean {
  if (!functions.has(name)) {
    const echoed = withModel((model) => {
      model.setUserInput(0, 1, 1, `=${name}()`);
      return model.getCellContent(0, 1, 1);
    });
    // IronCalc has no list to ask for, but it turns the names it does not know to lower case.
    functions.set(name, echoed.includes(name));
  }
  return functions.get(name)!;
}

import { blankWorkbook, openDocument } from "../sim/mod.ts";
import { type BridgeSetup, startBridge, type TestBridge } from "./bridge.ts";
import { until } from "./wait.ts";

type Opening = Parameters<typeof openDocument>[0];
export type WorkbookPlan = Parameters<typeof blankWorkbook>[0];
export type Document = Awaited<ReturnType<typeof openDocument>>;

/** Opens another window of a simulated document, and waits until its pane is attached. */
export async function openWindow(bridge: TestBridge, document: Document) {
  const before = await bridge.paneCount();
  const pane = await document.openPane(bridge.pageUrl);
  await until(async () => {
    if (pane.errors.length > 0) throw pane.errors[0];
    return await bridge.paneCount() > before;
  }, "the pane to attach");
  return pane;
}

export async function attach(bridge: TestBridge, opening: Opening) {
  const document = await openDocument(opening);
  bridge.defer(() => document.close());
  const pane = await openWindow(bridge, document);
  document.resetStats();
  return { document, pane };
}

export function attachWorkbook(bridge: TestBridge, plan: WorkbookPlan = {}, opening: Partial<Opening> = {}) {
  return attach(bridge, {
    name: "Book.xlsx",
    bytes: blankWorkbook({ sheets: ["Sheet1"], ...plan }),
    ...opening,
  });
}

/** A bridge with one simulated workbook attached, and short names for calling Excel's operations. */
export async function withWorkbook(plan?: WorkbookPlan, opening?: Partial<Opening>, setup?: BridgeSetup) {
  const bridge = await startBridge(setup);
  const attached = await attachWorkbook(bridge, plan, opening).catch(async (error) => {
    await bridge[Symbol.asyncDispose]();
    throw error;
  });
  const excel = (op: string, args?: object) => bridge.data(`excel.${op}`, args);
  return {
    bridge,
    ...attached,
    excel,
    fails: (code: string, op: string, args?: object, message?: RegExp) =>
      bridge.fails(code, `excel.${op}`, args, message),
    values: async (range: string) => (await excel("read_range", { range })).values,
    /** Values, types, formulas and formats. */
    everything: (range: string) => excel("read_range", { range, mode: "detailed" }),
    history: async () => (await excel("workbook_history", { action: "list" })).entries,
    undo: (args?: object) => excel("workbook_history", { action: "restore", ...args }),
    [Symbol.asyncDispose]: () => bridge[Symbol.asyncDispose](),
  };
}

export function sheetOf(
  rows: NonNullable<Exclude<NonNullable<WorkbookPlan["sheets"]>[number], string>["rows"]>,
  more = {},
) {
  return { sheets: [{ name: "Sheet1", rows, ...more }] };
}

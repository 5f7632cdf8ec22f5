import { BridgeError } from "../protocol/errors.ts";
import type { App } from "../protocol/hosts.ts";
import { didYouMean, quote } from "../protocol/text.ts";
import type { Definition } from "./define.ts";
import { excelOperations } from "./excel/mod.ts";
import { officeOperations } from "./office.ts";
import { powerpointOperations } from "./powerpoint/mod.ts";
import { wordOperations } from "./word/mod.ts";

export const catalog = {
  office: officeOperations,
  excel: excelOperations,
  word: wordOperations,
  powerpoint: powerpointOperations,
} satisfies Record<App, unknown>;

export type Catalog = typeof catalog;

export interface Operation extends Definition {
  /** Such as `excel.get_cell`. */
  id: string;
  app: App;
  name: string;
}

export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  (Object.entries(catalog) as [App, Record<string, Definition>][]).flatMap(([app, definitions]) =>
    Object.entries(definitions).map(([name, definition]) => {
      const id = `${app}.${name}`;
      return [id, { ...definition, id, app, name }];
    })
  ),
);

/** Changes whenever an operation, or an argument's name, comes or goes. */
export const CATALOG_VERSION: string = (() => {
  const outline = [...OPERATIONS.values()].map(({ id, args }) => `${id}(${Object.keys(args.shape)})`).join();
  const hash = [...outline].reduce((sum, character) => Math.imul(sum, 31) + character.charCodeAt(0) >>> 0, 0);
  return hash.toString(16).padStart(8, "0");
})();

/** Takes `excel.get_cell`, `ppt.…` for PowerPoint, and the tool name `excel_get_cell`. */
export function findOperation(id: string): Operation {
  const operation = OPERATIONS.get(id) ??
    OPERATIONS.get(id.replace(/^([a-z]+)_/, "$1.").replace(/^ppt\./, "powerpoint."));
  if (operation) return operation;
  const hint = didYouMean(id, [...OPERATIONS.keys()]);
  throw new BridgeError("invalid_argument", `There is no operation ${quote(id)}.${hint}`);
}

export function writes(operation: Operation, args: Record<string, unknown>): boolean {
  return operation.effect === "write" && !operation.onlyReads?.(args);
}

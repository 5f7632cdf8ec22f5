import { catalogInfo, operationInfo } from "../catalog/info.ts";
import { findOperation } from "../catalog/mod.ts";
import { operationCommand } from "./operation_flags.ts";
import { print, printJson } from "./output.ts";
import { table } from "./readable.ts";

/** Needs no bridge. */
export function ops(id: string | undefined, { json }: { json?: boolean }): void {
  if (id !== undefined) {
    const info = operationInfo(findOperation(id));
    if (json) return printJson(info);
    return operationCommand(info).configureOutput({ writeOut: (text) => print(text.trimEnd()) }).outputHelp();
  }
  if (json) return printJson(catalogInfo());
  const rows = catalogInfo().ops.map(({ id, summary }) => [id, summary.split(/(?<=\.) /)[0]]);
  print(table(rows, ["operation", "does"]).join("\n"));
  print("\nFor one operation's arguments and an example: office-bridge ops APP.OP");
}

import { operationInfo } from "../../catalog/info.ts";
import { findOperation, OPERATIONS } from "../../catalog/mod.ts";
import type { officeOperations } from "../../catalog/office.ts";
import type { Handler } from "./handler.ts";

export const describe: Handler<typeof officeOperations.describe> = ({ op }, { bridge }) => {
  if (op === undefined) {
    return [...OPERATIONS.values()].map((each) => ({
      op: each.id,
      summary: each.summary,
      available: each.untargeted ?? bridge.isAvailable(each),
    }));
  }
  const operation = findOperation(op);
  const { id, summary, details, args, example } = operationInfo(operation);
  return {
    op: id,
    summary,
    details,
    available: operation.untargeted ?? bridge.isAvailable(operation),
    args,
    example,
  };
};

import { parseArguments, type ParsedArguments } from "../../catalog/arguments.ts";
import { BACKUP_ALONE } from "../../catalog/backup.ts";
import { findOperation, type Operation, writes } from "../../catalog/mod.ts";
import type { BatchRequest, officeOperations } from "../../catalog/office.ts";
import { BridgeError } from "../../protocol/errors.ts";
import type { Host } from "../../protocol/hosts.ts";
import type { Call } from "../call.ts";
import { askPane, assertOffered } from "../exchange.ts";
import { takesImage, withImage } from "../images.ts";
import { type Handler, takeTurn } from "./handler.ts";

interface Step extends ParsedArguments {
  operation: Operation;
}

function inStep<Result>(index: number, op: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof BridgeError ? error.atStep(index + 1, op).adding("No step ran.") : error;
  }
}

function canShare({ runsIn, alone }: Operation): boolean {
  return runsIn === "pane" && !alone;
}

function assertCanShare({ operation }: Step, host: string): void {
  if (!canShare(operation)) {
    throw new BridgeError(
      "invalid_argument",
      "It cannot be taken back with other steps, so it must be the only one.",
    );
  }
  if (operation.app !== host) {
    throw new BridgeError(
      "invalid_argument",
      `A batch works on one document, and this one began in ${host}.`,
    );
  }
}

/** A step may repeat the batch's choice of document, or make it, but never differ from it. */
function adoptTargeting(call: Call, { targeting }: Step): void {
  for (const [key, value] of Object.entries(targeting)) {
    if (value === undefined) continue;
    const chosen = (call.targeting as Record<string, unknown>)[key] ??= value;
    if (JSON.stringify(chosen) === JSON.stringify(value)) continue;
    throw new BridgeError(
      "invalid_argument",
      `A batch works on one document: give ${key} once, beside steps.`,
    );
  }
}

export function batchHandler(
  perform: (args: Record<string, unknown>, call: Call) => unknown,
): Handler<typeof officeOperations.batch> {
  return async ({ steps: given }, call) => {
    const steps = given.map(({ op, args = {} }, index) =>
      inStep(index, op, (): Step => {
        const operation = findOperation(op);
        if (operation === call.operation) throw new BridgeError("invalid_argument", "Batches do not nest.");
        return { operation, ...parseArguments(operation, args, call.request.for_model ?? false) };
      })
    );
    const eachStep = (check: (step: Step) => void): void =>
      steps.forEach((step, index) => inStep(index, step.operation.id, () => check(step)));
    const [first] = steps as [Step];
    eachStep((step) => adoptTargeting(call, step));
    call.writes = steps.some(({ operation, args }) => writes(operation, args));

    // With `--tools slim` the batch is a model's only way to call anything.
    if (steps.length === 1 && !canShare(first.operation)) {
      call.operation = first.operation;
      call.args = first.args;
      return [await perform(first.args, call) ?? null];
    }
    eachStep((step) => assertCanShare(step, first.operation.app));
    eachStep(({ operation, args }) => {
      if (steps.length > 1 && operation.backsUp?.(args)) {
        throw new BridgeError("invalid_argument", BACKUP_ALONE);
      }
    });
    const pane = call.bind(first.operation.app as Host);
    eachStep(({ operation }) => assertOffered(pane, operation));
    assertOffered(pane, call.operation!);
    await takeTurn(call, () => ({ steps: steps.map(({ operation, args }) => ({ op: operation.id, args })) }));
    const request: BatchRequest = { steps: [] };
    for (const [index, { operation, args }] of steps.entries()) {
      const ready = !takesImage(operation) ? args : await withImage(args, call.bridge.options.home.folder)
        .catch((error) =>
          Promise.reject(error instanceof BridgeError ? error.atStep(index + 1, operation.id) : error)
        );
      request.steps.push({ op: operation.id, args: ready });
    }
    return await askPane(call, request) as unknown[];
  };
}

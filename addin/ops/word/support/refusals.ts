import type { CapabilityName } from "../../../../src/catalog/capabilities.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { count } from "../../../../src/protocol/text.ts";
import { whyUnavailable } from "../../../runtime/capabilities.ts";

export function invalid(message: string): BridgeError {
  return new BridgeError("invalid_argument", message);
}

export function notFound(message: string): BridgeError {
  return new BridgeError("target_not_found", message);
}

export function unsupported(capability: CapabilityName): BridgeError {
  return new BridgeError("unsupported", whyUnavailable(capability));
}

export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw invalid(`This action needs ${name}.`);
  return value;
}

/** An argument that would do nothing is refused, so that nobody thinks it did. */
export function allowOnly(args: object, subject: string, allowed: string[]): void {
  const stray = Object.keys(args).find((name) => name !== "action" && !allowed.includes(name));
  if (stray) throw invalid(`${stray} does not go with ${subject}.`);
}

export function numbered<Item>(items: Item[], number: number, noun: string): Item {
  const item = items[number - 1];
  if (item !== undefined) return item;
  throw notFound(`There is no ${noun} ${number}, only ${count(items.length, noun)}.`);
}

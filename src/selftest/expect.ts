import { isDeepStrictEqual } from "node:util";
import { BridgeError, type ErrorCode } from "../protocol/errors.ts";

function cutToShape(actual: unknown, shape: unknown): unknown {
  if (shape instanceof RegExp) return typeof actual === "string" && shape.test(actual) ? shape : actual;
  if (typeof actual !== "object" || actual === null) return actual;
  if (Array.isArray(actual)) {
    const items: unknown[] = Array.isArray(shape) ? shape : [];
    return actual.map((item, index) => cutToShape(item, index < items.length ? items[index] : items[0]));
  }
  const fields = typeof shape === "object" ? Object.entries(shape ?? {}) : [];
  return Object.fromEntries(
    fields.map(([key, part]) => [key, cutToShape((actual as Record<string, unknown>)[key], part)]),
  );
}

function show(value: unknown): string {
  return JSON.stringify(value, (_, part) => part instanceof RegExp ? String(part) : part) ?? "nothing";
}

/**
 * Compares only the fields that `expected` has, so that no others, such as a comment's author, can reach the
 * report. A regular expression stands for the strings that it matches.
 */
export function expect(actual: unknown, expected: unknown): void {
  const seen = cutToShape(actual, expected);
  if (!isDeepStrictEqual(seen, expected)) throw new Error(`Expected ${show(expected)}, got ${show(seen)}`);
}

export async function expectError(code: ErrorCode, call: Promise<unknown>): Promise<void> {
  try {
    await call;
  } catch (error) {
    if (error instanceof BridgeError && error.code === code) return;
    throw error;
  }
  throw new Error(`Expected the error ${code}, but the call succeeded`);
}

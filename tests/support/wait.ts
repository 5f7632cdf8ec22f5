export { setTimeout as pause } from "node:timers/promises";
import { setTimeout as pause } from "node:timers/promises";

/** Resolves with the first truthy result of `check`, or fails after `ms`. */
export async function until<T>(
  check: () => T | Promise<T>,
  what = String(check),
  ms = 20_000,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await pause(10)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

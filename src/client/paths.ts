import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Every operation calls its file argument `path`. The bridge runs in another folder, so it must be absolute. */
export function withAbsolutePaths(args: Record<string, unknown>): Record<string, unknown> {
  const { path, steps } = args;
  if (typeof path === "string" && path !== "") {
    return { ...args, path: /^~[\\/]/.test(path) ? join(homedir(), path.slice(1)) : resolve(path) };
  }
  if (!Array.isArray(steps)) return args;
  return {
    ...args,
    steps: steps.map((step) => step?.args?.path ? { ...step, args: withAbsolutePaths(step.args) } : step),
  };
}

import { BridgeError } from "../../../../src/protocol/errors.ts";
import { quote } from "../../../../src/protocol/text.ts";

export function invalid(message: string): BridgeError {
  return new BridgeError("invalid_argument", message);
}

export function notFound(noun: string, name: string): BridgeError {
  return new BridgeError(
    "target_not_found",
    `There is no ${noun} ${quote(name)}. List them to see what there is.`,
  );
}

/** Refuses an argument that `subject` would ignore, or a missing one. `usage` lists those it takes; `?` marks the optional. */
export function assertTakes(subject: string, args: object, usage: string): void {
  const names = usage.split(" ").filter(Boolean);
  const missing = names.find((name) => !name.endsWith("?") && !(name in args));
  if (missing) throw invalid(`${subject} needs ${missing}.`);
  const extra = Object.keys(args).find((name) =>
    !["action", "sheet", "force"].includes(name) && !names.includes(name) && !names.includes(`${name}?`)
  );
  if (extra) throw invalid(`${subject} does not take ${extra}. It takes: ${usage || "nothing more"}.`);
}

export function assertAction<Action extends string>(
  args: { action: Action },
  usages: Record<Action, string>,
): void {
  assertTakes(args.action, args, usages[args.action]);
}

/** Excel's rule for the names of ranges and tables. */
export function assertName(name: string): void {
  if (/^[\p{L}_\\][\p{L}\p{N}_.]*$/u.test(name) && !/^([A-Z]{1,3}\d+|R\d*(C\d*)?|C\d*)$/i.test(name)) return;
  throw invalid(`${quote(name)} is no valid name. Start with a letter, and avoid spaces and cell addresses.`);
}

/** The name that was asked for, if it is free; otherwise the first free one of `stem`1, `stem`2 and so on. */
export function freeName(asked: string | undefined, stem: string, items: { name: string }[]): string {
  const taken = new Set(items.map(({ name }) => name.toLowerCase()));
  if (asked !== undefined && taken.has(asked.toLowerCase())) {
    throw invalid(`The name ${quote(asked)} is taken. Choose another.`);
  }
  let number = 1;
  while (taken.has((stem + number).toLowerCase())) number++;
  return asked ?? stem + number;
}

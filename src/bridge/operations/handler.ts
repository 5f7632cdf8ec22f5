import type { ArgsOf, DataOf } from "../../catalog/define.ts";
import type { Call } from "../call.ts";
import { askPane, assertOffered, type ExchangeOptions } from "../exchange.ts";
import { takesImage, withImage } from "../images.ts";
import { assertWritable, type Intent, obtainApproval } from "../permission.ts";

export type Handler<Definition> = (
  args: ArgsOf<Definition>,
  call: Call,
) => DataOf<Definition> | Promise<DataOf<Definition>>;

/** One handler for each operation of a family that has a part in the bridge, and no others. */
export type Handlers<Family> = {
  [Name in keyof Family as Family[Name] extends { runsIn: "pane" } ? never : Name]: Handler<Family[Name]>;
};

/**
 * Binds the call to its pane and waits until it may run there. `intent` is what the user is shown if they
 * must approve a write, which `alwaysAsk` demands whatever the mode.
 */
export async function takeTurn(
  call: Call,
  intent = (): Intent => ({ steps: [{ op: call.operation!.id, args: call.args }] }),
  alwaysAsk = false,
): Promise<void> {
  call.bind();
  if (!call.writes) return call.awaitTurn();
  // The mode can change during either wait.
  assertWritable(call);
  await call.awaitTurn();
  assertWritable(call);
  await obtainApproval(call, intent, alwaysAsk);
  assertWritable(call);
}

/** The whole of an ordinary operation: one `tool_call`, in its turn. */
export async function relay(
  args: Record<string, unknown>,
  call: Call,
  options?: ExchangeOptions,
): Promise<unknown> {
  assertOffered(call.bind(), call.operation!);
  await takeTurn(call);
  const ready = takesImage(call.operation!) ? await withImage(args, call.bridge.options.home.folder) : args;
  return askPane(call, ready, options);
}

import type { ArgsOf, DataOf } from "../../catalog/define.ts";
import type { Call } from "../call.ts";
import { BridgeError, UNCHANGED } from "../../protocol/errors.ts";
import { askPane, assertOffered, type ExchangeOptions } from "../exchange.ts";
import { takesImage, withImage } from "../images.ts";

export type Handler<Definition> = (
  args: ArgsOf<Definition>,
  call: Call,
) => DataOf<Definition> | Promise<DataOf<Definition>>;

/** One handler for each operation of a family that has a part in the bridge, and no others. */
export type Handlers<Family> = {
  [Name in keyof Family as Family[Name] extends { runsIn: "pane" } ? never : Name]: Handler<Family[Name]>;
};

/** Binds the call to its pane and waits until it may run there. */
export async function takeTurn(call: Call): Promise<void> {
  if (call.operation!.runsScripts && !call.bridge.options.allowScripts) {
    throw new BridgeError(
      "forbidden",
      `Scripts are off. ${UNCHANGED} The user can turn them on with office-bridge serve --allow-scripts.`,
    );
  }
  if (call.writes && call.bridge.options.readOnly) {
    throw new BridgeError(
      "forbidden",
      `The bridge is read-only. ${UNCHANGED} Restart it without --read-only to write.`,
    );
  }
  await call.awaitTurn();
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

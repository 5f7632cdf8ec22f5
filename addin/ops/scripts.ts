import type { scriptOperation } from "../../src/catalog/scripts.ts";
import { BridgeError, messageOf } from "../../src/protocol/errors.ts";
import { backUp } from "../runtime/backup.ts";
import { hostCodeOf } from "../runtime/office_errors.ts";
import type { Executor, HostAdapter } from "../runtime/run.ts";

/** The script gets a context of its own, because it calls `sync` itself. */
export function scriptExecutor<Context extends OfficeExtension.ClientRequestContext>(
  withContext: HostAdapter<Context>["withContext"],
): Executor<typeof scriptOperation, Context> {
  return async ({ code, force }, run) => {
    let script: (context: Context) => Promise<unknown>;
    try {
      script = new Function("context", `return (async () => {\n${code}\n})()`) as typeof script;
    } catch (error) {
      throw new BridgeError("invalid_argument", `The script does not compile: ${messageOf(error)}.`);
    }
    const backup = await backUp(run, "a script", force);
    // A flush tells the runtime that the write has begun, whatever the script then does.
    await run.flush();
    try {
      return { result: JSON.parse(JSON.stringify(await withContext(script)) ?? "null"), backup };
    } catch (error) {
      throw new BridgeError("host_operation", `The script failed: ${(error as Error)?.message ?? error}.`, {
        hostCode: hostCodeOf(error),
      });
    }
  };
}

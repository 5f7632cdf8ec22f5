import { notImplemented } from "./errors.ts";
import { HostObject } from "./host_object.ts";

export const RUNTIME_SERVICES = /^Microsoft\.AppRuntime\.AppRuntime(Persistence)?Service$/;

/** What `Office.addin` talks to. The names and states are office.js's; the typings have none of them. */
export class AddinRuntime extends HostObject {
  startState = "Inactive";
  state = "Background";

  invoke(method: string, [state]: unknown[]): string | undefined {
    if (method === "GetAppRuntimeStartState") return this.startState;
    if (method === "SetAppRuntimeStartState") this.startState = String(state);
    else if (method === "SetAppRuntimeState") this.state = String(state);
    else throw notImplemented(method);
  }
}

import { AddinRuntime, RUNTIME_SERVICES } from "./addin_runtime.ts";
import { HostError, notImplemented } from "./errors.ts";
import { HostObject } from "./host_object.ts";
import type { Members } from "./members.ts";
import { asPlainJson, identify, Loader } from "./query.ts";
import type { References } from "./references.ts";
import {
  type Action,
  type ActionResult,
  ActionType,
  type ArgumentInfo,
  type BatchRequest,
  type BatchResponse,
  memberName,
  type ObjectPath,
  PathType,
  type ReferencedPaths,
} from "./wire.ts";

export interface BatchScope {
  root: HostObject;
  members: Members;
  references: References;
  addinRuntime: AddinRuntime;
}

/** Stops a batch once `afterActions` property writes and method calls have been applied. */
export interface Interruption {
  afterActions: number;
  error: HostError;
}

/** office.js reports to this service by itself when it starts. */
class AddinInternalService extends HostObject {}

const STARTUP_SERVICE = "Microsoft.InternalService.AddinInternalService";

/** Whether office.js sent the batch with no work on the document: at start-up, for `Office.addin`, or to release objects. */
export function isHousekeeping({ Actions, ObjectPaths }: BatchRequest): boolean {
  const work = Actions.filter((action) => action.ActionType !== ActionType.Instantiate);
  return work.length > 0 &&
    work.every((action) =>
      action.Name === "_RemoveReference" || ObjectPaths[action.ObjectPathId]?.Name === STARTUP_SERVICE ||
      RUNTIME_SERVICES.test(ObjectPaths[action.ObjectPathId]?.Name ?? "")
    );
}

/**
 * Runs the actions in order and stops at the first failure. What ran before it stays applied (implied by
 * `traceMessages` in the typings).
 */
export function runBatch(
  request: BatchRequest,
  scope: BatchScope,
  interruption?: Interruption,
): BatchResponse {
  const batch = new Batch(request, scope);
  const Results: ActionResult[] = [];
  const TraceIds: number[] = [];
  let ActionIndex = 0;
  let applied = 0;
  scope.members.current = "";
  try {
    if (interruption?.afterActions === 0) throw interruption.error;
    for (const [index, action] of request.Actions.entries()) {
      ActionIndex = index;
      if (isCommand(action) && applied++ === interruption?.afterActions) throw interruption.error;
      if (action.ActionType === ActionType.Trace) TraceIds.push(action.Id);
      const Value = batch.perform(action);
      if (Value !== undefined) Results.push({ ActionId: action.Id, Value });
    }
    if (interruption) throw interruption.error;
    return { Results, TraceIds };
  } catch (error) {
    // Anything else is a defect here, and must not pass for one of Office's own errors.
    const { code, message } = error instanceof HostError
      ? error
      : { code: "SimulatorDefect", message: error instanceof Error ? String(error.stack) : String(error) };
    return {
      Error: { Code: code, Message: message, Location: scope.members.current, ActionIndex },
      ProcessedResults: { Results },
      TraceIds,
    };
  }
}

function unknownClass(name: string): never {
  throw notImplemented(name);
}

function isCommand({ ActionType: type, Name }: Action): boolean {
  return type === ActionType.SetProperty || type === ActionType.Update ||
    (type === ActionType.Method && !Name.startsWith("_"));
}

class Batch {
  private readonly resolved = new Map<number, HostObject | null>();
  private readonly referenceIds = new Map<number, string>();
  private readonly loader: Loader;

  constructor(private readonly request: BatchRequest, private readonly scope: BatchScope) {
    this.loader = new Loader(scope.members, scope.references);
  }

  perform(action: Action): unknown {
    if (action.ActionType === ActionType.Trace) return null;
    const object = this.resolve(action.ObjectPathId);
    // Assumed: commands on a null object do nothing, as `getItemOrNullObject(name).delete()` relies on.
    if (object === null || object instanceof AddinInternalService) return object && {};
    const { members } = this.scope;
    switch (action.ActionType) {
      case ActionType.Instantiate:
        return { ...identify(object), _ReferenceId: this.referenceIds.get(action.ObjectPathId) };
      case ActionType.Query:
        return this.loader.load(object, action.QueryInfo ?? {});
      case ActionType.QueryAsJson:
        return asPlainJson(this.loader.load(object, action.QueryInfo ?? {}));
      case ActionType.RecursiveQuery:
        return this.loader.loadRecursively(object, action.RecursiveQueryInfo ?? { Queries: {} });
      case ActionType.Method:
        return this.invoke(object, action);
      case ActionType.SetProperty:
        return members.set(object, memberName(action.Name), this.arguments(action.ArgumentInfo)[0]);
      case ActionType.Update:
        for (const [name, value] of Object.entries(action.ObjectState ?? {})) {
          members.set(object, memberName(name), value);
        }
        return;
      case ActionType.EnsureUnchanged:
        return this.ensureUnchanged(object, action.ObjectState ?? {});
      default:
        throw notImplemented(`action type ${action.ActionType}`);
    }
  }

  private invoke(object: HostObject, { Name, ObjectPathId, ArgumentInfo }: Action): unknown {
    const { members, references } = this.scope;
    const args = this.arguments(ArgumentInfo);
    if (object instanceof AddinRuntime) return object.invoke(Name, args);
    if (Name === "_KeepReference") return void this.referenceIds.set(ObjectPathId, references.keep(object));
    if (Name === "_RemoveReference") return references.remove(String(args[0]));
    return members.call(object, memberName(Name), args);
  }

  private ensureUnchanged(object: HostObject, state: object): void {
    for (const [name, expected] of Object.entries(state)) {
      const actual = this.scope.members.get(object, memberName(name));
      if (actual instanceof HostObject) this.ensureUnchanged(actual, expected);
      else if (JSON.stringify(actual) !== JSON.stringify(expected)) {
        throw new HostError("Conflict", "The request could not be processed because of a conflict.");
      }
    }
  }

  private resolve(id: number): HostObject | null {
    if (!this.resolved.has(id)) {
      const path = this.request.ObjectPaths[id];
      if (!path) throw new HostError("InvalidObjectPath", `The request has no object path ${id}.`);
      const object = this.follow(path);
      if (object !== null && !(object instanceof HostObject)) {
        throw new TypeError(`${this.scope.members.current} did not return a host object.`);
      }
      this.resolved.set(id, object);
    }
    return this.resolved.get(id) ?? null;
  }

  private follow({ ObjectPathType: type, Name, ParentObjectPathId = 0, ArgumentInfo }: ObjectPath): unknown {
    const { root, members, references } = this.scope;
    switch (type) {
      case PathType.Root:
        return root;
      case PathType.Null:
        return null;
      case PathType.Reference:
        return references.find(Name);
      case PathType.NewObject:
        if (Name === STARTUP_SERVICE) return new AddinInternalService();
        if (RUNTIME_SERVICES.test(Name)) return this.scope.addinRuntime;
        // An application that has `newObject()` classes makes them on its root.
        return Reflect.get(root, "_NewObject")?.(Name) ?? unknownClass(Name);
    }
    const parent = this.resolve(ParentObjectPathId);
    if (parent === null) return null;
    if (type === PathType.Property) return members.get(parent, memberName(Name));
    const indexer = members.describe(parent, "getItem") ? "getItem" : "_GetItem";
    const method = type === PathType.Indexer ? indexer : memberName(Name);
    return members.call(parent, method, this.arguments(ArgumentInfo));
  }

  private arguments(info: ArgumentInfo = {}): unknown[] {
    const substitute = (values: unknown[], paths: ReferencedPaths): unknown[] =>
      values.map((value, index) => {
        const path = paths[index];
        if (Array.isArray(path)) return substitute(value as unknown[], path);
        return path ? this.resolve(path) : value;
      });
    return substitute(info.Arguments ?? [], info.ReferencedObjectPathIds ?? []);
  }
}

import type { ApiMember, ApiModel } from "../protocol/api_model.ts";

type Loaded = Record<string, unknown>;

interface ClientObject {
  _isNull?: boolean;
  _handleResult(value: Loaded | null): void;
}

interface ClientClass {
  (this: ClientObject, ...args: unknown[]): void;
  prototype: ClientObject;
}

/** The helpers from which office.js builds its own classes. */
interface Runtime {
  ClientObject: ClientClass;
  BatchApiHelper: Record<
    | "createChildItemObject"
    | "createIndexerObject"
    | "createMethodObject"
    | "createPropertyObject"
    | "invokeMethod"
    | "invokeSetProperty",
    (...args: unknown[]) => ClientObject
  >;
  Utility: Record<"fixObjectPathIfNecessary" | "load" | "throwIfNotLoaded", (...args: unknown[]) => unknown>;
}

/**
 * Adds what the typings have and npm's office.js, which is years behind the CDN's, lacks. Events are left
 * out because the typings do not give their numbers. This runs in the page from its source text, so it can
 * use nothing outside its own body.
 */
export function addNewerMembers(namespace: string, model: ApiModel): void {
  const page: object = globalThis;
  const { ClientObject, BatchApiHelper: batch, Utility }: Runtime = Reflect.get(page, "OfficeExtension");
  const library: Record<string, ClientClass> = Reflect.get(page, namespace);
  const [WRITE, READ] = [0, 1];
  const wireName = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);
  const isCollection = (className: string) => model.classes[className]?.items?.kind === "items";

  const stores = new WeakMap<ClientObject, Loaded>();
  function storeOf(object: ClientObject): Loaded {
    if (!stores.has(object)) stores.set(object, {});
    return stores.get(object)!;
  }

  function defineClass(className: string): ClientClass {
    function NewerClass(this: ClientObject, ...args: unknown[]) {
      ClientObject.apply(this, args);
    }
    NewerClass.prototype = Object.create(ClientObject.prototype, {
      _className: { value: className },
      _isCollection: { value: isCollection(className) },
      load: {
        value(this: ClientObject, options: unknown) {
          return Utility.load(this, options);
        },
      },
    });
    return NewerClass;
  }

  function method(name: string, { target }: ApiMember): PropertyDescriptor {
    const operation = name.startsWith("get") ? READ : WRITE;
    return {
      value(this: ClientObject, ...args: unknown[]) {
        if (!target) return batch.invokeMethod(this, wireName(name), operation, args, 0, 0);
        if (name === "getItem") return batch.createIndexerObject(library[target], this, args);
        const call = [wireName(name), operation, args, isCollection(target), false, null, 0];
        return batch.createMethodObject(library[target], this, ...call);
      },
    };
  }

  function property(className: string, name: string, { kind, target = "", writable }: ApiMember) {
    function get(this: ClientObject) {
      const store = storeOf(this);
      if (kind === "object") {
        store[name] ??= batch.createPropertyObject(
          library[target],
          this,
          wireName(name),
          isCollection(target),
          4,
        );
      }
      Utility.throwIfNotLoaded(name, store[name], className, this._isNull);
      return store[name];
    }
    function set(this: ClientObject, value: unknown) {
      storeOf(this)[name] = value;
      batch.invokeSetProperty(this, wireName(name), value, 0);
    }
    return writable ? { get, set } : { get };
  }

  function receive(object: ClientObject, name: string, { kind, target = "" }: ApiMember, loaded: Loaded) {
    const value = loaded[kind === "items" ? "_Items" : wireName(name)];
    if (value === undefined) return;
    if (kind === "scalar") storeOf(object)[name] = value;
    if (kind === "object") Reflect.get(object, name)._handleResult(value);
    if (kind === "items") {
      storeOf(object).items = (value as Loaded[]).map((data, index) => {
        const item = batch.createChildItemObject(library[target], "getItem" in object, object, data, index);
        item._handleResult(data);
        return item;
      });
    }
  }

  for (const [name, values] of Object.entries(model.enums)) {
    Reflect.set(library, name, { ...values, ...library[name] });
  }
  for (const [className, members] of Object.entries(model.classes)) {
    // Not only a missing name: `Word.Style` was an enum before it became a class.
    if (typeof library[className] !== "function") library[className] = defineClass(className);
    const { prototype } = library[className]!;
    const missing = Object.entries(members).filter(([name, { kind }]) =>
      kind !== "event" && !(name in prototype)
    );
    if (missing.length === 0) continue;
    for (const [name, member] of missing) {
      const descriptor = member.kind === "method" ? method(name, member) : property(className, name, member);
      Object.defineProperty(prototype, name, descriptor);
    }
    const handleOlderMembers = prototype._handleResult;
    prototype._handleResult = function (loaded) {
      handleOlderMembers.call(this, loaded);
      if (!loaded) return;
      Utility.fixObjectPathIfNecessary(this, loaded);
      for (const [name, member] of missing) receive(this, name, member, loaded);
    };
  }
}

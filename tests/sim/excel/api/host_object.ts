import { HostObject } from "../../protocol/host_object.ts";

/** An object of a class that is too small to be worth declaring. `members` may hold getters and setters. */
export function hostObject(apiClass: string, ...members: object[]): HostObject {
  const descriptors = Object.assign(
    { apiClass: { value: apiClass } },
    ...members.map(Object.getOwnPropertyDescriptors),
  );
  return Object.create(HostObject.prototype, descriptors);
}

/** Members for `hostObject` that all work alike. */
export function accessors<Value>(
  names: string[],
  get: (name: string) => unknown,
  set: (name: string, value: Value) => void,
): object {
  return Object.defineProperties(
    {},
    Object.fromEntries(
      names.map((name) => [name, { get: () => get(name), set: (value: Value) => set(name, value) }]),
    ),
  );
}

export function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function uncapitalized(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

export function keyOf(table: Record<string, unknown>, value: unknown): string | undefined {
  return Object.keys(table).find((key) => table[key] === value);
}

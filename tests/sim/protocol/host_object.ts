import { invalidArgument, itemNotFound } from "./errors.ts";

/**
 * The host's side of an office.js proxy. A subclass has the name of the class in the typings, and its
 * getters, setters and methods have the names of that class's members; only those can be reached from a
 * batch, along with office.js's own `_Underscored` calls. Returning `null` makes a null object, and an
 * `id` or `_Id` getter lets office.js find the object again through its collection's `getItem`.
 */
export abstract class HostObject {
  get apiClass(): string {
    return this.constructor.name;
  }
}

export abstract class HostCollection<Item extends HostObject> extends HostObject {
  abstract get items(): Item[];

  get count(): number {
    return this.items.length;
  }

  getCount(): number {
    return this.count;
  }

  getItemAt(index: number): Item {
    const item = this.items[index];
    if (!item) throw invalidArgument();
    return item;
  }
}

/** Items are found by id, or by name in any letter case. */
export abstract class NamedCollection<Item extends HostObject & { name: string; id?: string | number }>
  extends HostCollection<Item> {
  getItemOrNullObject(key: string | number): Item | null {
    if (key === undefined || key === "") throw invalidArgument();
    const { items } = this;
    const name = String(key).toLowerCase();
    return items.find((item) => item.id === key) ?? items.find((item) => item.name.toLowerCase() === name) ??
      null;
  }

  getItem(key: string | number): Item {
    return this.getItemOrNullObject(key) ?? itemNotFound();
  }
}

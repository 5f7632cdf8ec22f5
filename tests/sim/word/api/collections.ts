import { itemNotFound } from "../../protocol/errors.ts";
import { HostCollection, type HostObject } from "../../protocol/host_object.ts";

/** Word's collections differ only in their names. */
export class Collection<Item extends HostObject> extends HostCollection<Item> {
  constructor(private readonly itemClass: string, private readonly list: () => Item[]) {
    super();
  }

  override get apiClass(): string {
    return `${this.itemClass}Collection`;
  }

  get items(): Item[] {
    return this.list();
  }

  getFirst(): Item {
    return this.items[0] ?? itemNotFound();
  }

  getLast(): Item {
    return this.items.at(-1) ?? itemNotFound();
  }

  getById(id: unknown): Item {
    return this.items.find((item) => "id" in item && item.id === id) ?? itemNotFound();
  }

  getItem(id: unknown): Item {
    return this.getById(id);
  }

  _GetItem(id: unknown): Item {
    return this.getById(id);
  }
}

/** A collection of what a call found, which later edits do not change. */
export function found<Item extends HostObject>(itemClass: string, items: Item[]): Collection<Item> {
  return new Collection(itemClass, () => items);
}

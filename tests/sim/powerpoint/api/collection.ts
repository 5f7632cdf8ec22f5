import { itemNotFound } from "../../protocol/errors.ts";
import { HostCollection, type HostObject } from "../../protocol/host_object.ts";

/** PowerPoint's collections find their items by id only. */
export abstract class IdCollection<Item extends HostObject & { id: string }> extends HostCollection<Item> {
  getItemOrNullObject(id: string): Item | null {
    return this.items.find((item) => item.id === id) ?? null;
  }

  getItem(id: string): Item {
    return this.getItemOrNullObject(id) ?? itemNotFound();
  }
}

/** A collection that has nothing but its items. */
export class Listing<Item extends HostObject & { id: string }> extends IdCollection<Item> {
  constructor(private readonly className: string, private readonly list: () => Item[]) {
    super();
  }

  override get apiClass(): string {
    return this.className;
  }

  get items(): Item[] {
    return this.list();
  }
}

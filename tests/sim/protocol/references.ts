import { HostError } from "./errors.ts";
import type { HostObject } from "./host_object.ts";

/** Objects that one page has asked the host to keep between batches. */
export class References {
  private readonly objects = new Map<string, HostObject>();
  private issued = 0;

  get size(): number {
    return this.objects.size;
  }

  keep(object: HostObject): string {
    const id = `reference${++this.issued}`;
    this.objects.set(id, object);
    return id;
  }

  find(id: string): HostObject {
    const object = this.objects.get(id);
    if (!object) throw new HostError("InvalidObjectPath", "The object is no longer tracked.");
    return object;
  }

  remove(id: string): void {
    this.objects.delete(id);
  }
}

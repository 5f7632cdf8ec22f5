import type { OfficeApplication } from "../host/application.ts";
import type { Package } from "../ooxml/package.ts";
import { HostObject } from "../protocol/host_object.ts";

class Document extends HostObject {
  /** There is no window to raise; tests see the call in `stats.calledMembers`. */
  activate(): void {}
}

export class WordApplication implements OfficeApplication {
  constructor(private readonly contents: Package) {}

  root(): HostObject {
    return new Document();
  }

  save(): Uint8Array {
    return this.contents.save();
  }
}

import type { OfficeApplication } from "../host/application.ts";
import type { Package } from "../ooxml/package.ts";
import { HostObject } from "../protocol/host_object.ts";

class Presentation extends HostObject {}

export class PowerPointApplication implements OfficeApplication {
  constructor(private readonly contents: Package) {}

  root(): HostObject {
    return new Presentation();
  }

  save(): Uint8Array {
    return this.contents.save();
  }
}

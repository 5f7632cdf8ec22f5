import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import type { Range } from "./range.ts";

export class RangeAreas extends HostObject {
  constructor(private readonly ranges: Range[]) {
    super();
  }

  get address(): string {
    return this.ranges.map((range) => range.address).join(",");
  }

  get areaCount(): number {
    return this.ranges.length;
  }

  get areas(): RangeCollection {
    return new RangeCollection(this.ranges);
  }
}

class RangeCollection extends HostCollection<Range> {
  constructor(readonly items: Range[]) {
    super();
  }
}

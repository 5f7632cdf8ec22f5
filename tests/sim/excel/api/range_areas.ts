import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import { ConditionalFormatCollection } from "./conditional_format.ts";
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

  get cellCount(): number {
    return this.ranges.reduce((sum, { cellCount }) => sum + cellCount, 0);
  }

  get worksheet(): HostObject {
    return this.ranges[0]!.worksheet;
  }

  get conditionalFormats(): ConditionalFormatCollection {
    return new ConditionalFormatCollection(this.ranges);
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

import { addChild, attribute, children, descendants, type Element, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, itemNotFound, notImplemented } from "../../protocol/errors.ts";
import { HostCollection, HostObject } from "../../protocol/host_object.ts";
import { overlaps } from "../model/area.ts";
import { assertAllowed } from "../model/editing.ts";
import { addSection, areasOf, drop, setAreas, setAttributes, tidyList, without } from "../model/sections.ts";
import type { Sheet } from "../model/sheet.ts";
import { detailsOf, startRule, typeOfRule } from "./conditional_rules.ts";
import type { Range } from "./range.ts";
import { RangeAreas } from "./range_areas.ts";

const ids = new WeakMap<Element, string>();
let lastId = 0;

/** In order of priority. */
function rulesOf({ root }: Sheet): Element[] {
  const rules = descendants(root, "cfRule");
  if (rules.some((rule) => rule.parentNode!.parentNode !== root)) {
    throw notImplemented("conditional formats in extension lists");
  }
  return rules.sort((a, b) => Number(attribute(a, "priority")) - Number(attribute(b, "priority")));
}

function prioritize(sheet: Sheet, rule: Element, index: number): void {
  sheet.changed = true;
  rulesOf(sheet).filter((other) => other !== rule).toSpliced(index, 0, rule)
    .forEach((each, at) => each.setAttribute("priority", String(at + 1)));
}

class ConditionalFormat extends HostObject {
  constructor(private readonly home: Range, private readonly rule: Element) {
    super();
    const [member, details] = detailsOf(home.sheet, rule);
    Object.assign(this, { [member]: details });
  }

  get id(): string {
    if (!ids.has(this.rule)) ids.set(this.rule, String(++lastId));
    return ids.get(this.rule)!;
  }

  get type(): string {
    return typeOfRule(this.rule);
  }

  /** Null for data bars, icon sets and colour scales (the typings). */
  get stopIfTrue(): boolean | null {
    return /DataBar|IconSet|ColorScale/.test(this.type) ? null : isTrue(attribute(this.rule, "stopIfTrue"));
  }

  set stopIfTrue(stop: boolean | null) {
    if (this.stopIfTrue === null) throw invalidArgument();
    setAttributes(this.rule, { stopIfTrue: stop || undefined });
  }

  set priority(index: number) {
    prioritize(this.home.sheet, this.rule, index);
  }

  getRanges(): RangeAreas {
    return new RangeAreas(areasOf(this.rule.parentNode as Element).map((area) => this.home.at(area)));
  }

  delete(): void {
    assertAllowed(this.home.sheet, "formatCells");
    const group = this.rule.parentNode as Element;
    drop(this.rule);
    tidyList(group);
    this.home.sheet.changed = true;
  }
}

export class ConditionalFormatCollection extends HostCollection<ConditionalFormat> {
  private readonly home: Range;

  constructor(private readonly ranges: Range[]) {
    super();
    this.home = ranges[0]!;
  }

  get items(): ConditionalFormat[] {
    return rulesOf(this.home.sheet)
      .filter((rule) =>
        areasOf(rule.parentNode as Element).some((area) =>
          this.ranges.some((range) => overlaps(range.area, area))
        )
      )
      .map((rule) => new ConditionalFormat(this.home, rule));
  }

  getItem(id: string): ConditionalFormat {
    return this.items.find((item) => item.id === id) ?? itemNotFound();
  }

  /** A new rule has the top priority (the typings). */
  add(type: string): ConditionalFormat {
    const { sheet } = this.home;
    assertAllowed(sheet, "formatCells");
    const group = addSection(sheet, "conditionalFormatting");
    setAreas(group, this.ranges.map(({ area }) => area));
    const rule = addChild(group, "cfRule");
    startRule(rule, type);
    prioritize(sheet, rule, 0);
    return new ConditionalFormat(this.home, rule);
  }

  /** Assumed: as in the grid, a rule that reaches beyond the range keeps its other cells. */
  clearAll(): void {
    const { sheet } = this.home;
    assertAllowed(sheet, "formatCells");
    sheet.changed = true;
    for (const group of children(sheet.root, "conditionalFormatting")) {
      setAreas(
        group,
        this.ranges.reduce((rest, { area }) => rest.flatMap((each) => without(each, area)), areasOf(group)),
      );
    }
  }
}

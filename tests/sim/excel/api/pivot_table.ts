import type { Caller } from "../../host/application.ts";
import { attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import { HostObject, NamedCollection } from "../../protocol/host_object.ts";
import { assertAllowed } from "../model/editing.ts";
import { removePart } from "../model/parts.ts";
import { type DataField, erasePivot, Pivot, pivotArea } from "../model/pivot.ts";
import type { Sheet } from "../model/sheet.ts";
import { accessors, hostObject } from "./host_object.ts";
import { guid } from "./ids.ts";
import { Range } from "./range.ts";
import type { Table } from "./table.ts";

type Hierarchy = HostObject & { name: string; id: string };

/** By their part's root. */
const models = new WeakMap<Element, Pivot>();

function hierarchy(apiClass: string, name: string, more = {}): Hierarchy {
  return hostObject(apiClass, { name, id: name }, more) as Hierarchy;
}

class Hierarchies extends NamedCollection<Hierarchy> {
  constructor(
    private readonly itemClass: string,
    private readonly names: () => string[],
    readonly add?: (field: Hierarchy) => Hierarchy,
  ) {
    super();
  }

  override get apiClass(): string {
    return `${this.itemClass}Collection`;
  }

  get items(): Hierarchy[] {
    return this.names().map((name) => hierarchy(this.itemClass, name));
  }
}

class PivotTable extends HostObject {
  constructor(private readonly caller: Caller, private readonly sheet: Sheet, private readonly path: string) {
    super();
  }

  get id(): string {
    return guid(4, this.path.replace(/\D/g, ""));
  }

  get name(): string {
    return attribute(this.root, "name") ?? "";
  }

  /** The range leaves out the filters (the typings). */
  get layout(): HostObject {
    return hostObject("PivotLayout", {
      getRange: () => new Range(this.caller, this.sheet, pivotArea(this.sheet, this.path)),
    });
  }

  get hierarchies(): Hierarchies {
    return new Hierarchies("PivotHierarchy", () => this.fields);
  }

  get rowHierarchies(): Hierarchies {
    return this.axis("RowColumnPivotHierarchy", "rowFields");
  }

  get columnHierarchies(): Hierarchies {
    return this.axis("RowColumnPivotHierarchy", "colFields");
  }

  get filterHierarchies(): Hierarchies {
    return this.axis("FilterPivotHierarchy", "pageFields");
  }

  get dataHierarchies(): Hierarchies {
    const names = () => children(child(this.root, "dataFields")).map((each) => attribute(each, "name") ?? "");
    return new Hierarchies("DataPivotHierarchy", names, ({ name }) => {
      const data: DataField = { field: this.fields.indexOf(name), summarizeBy: "Sum" };
      this.model.data.push(data);
      this.refresh();
      const settings = accessors<string>(
        ["summarizeBy", "numberFormat"],
        (key) => data[key as "numberFormat"],
        (key, value) => {
          Object.assign(data, { [key]: value });
          this.refresh();
        },
      );
      return hierarchy("DataPivotHierarchy", this.model.nameOf(data), settings);
    });
  }

  refresh(): void {
    this.model.refresh();
  }

  delete(): void {
    assertAllowed(this.sheet);
    erasePivot(this.sheet, this.path);
    removePart(this.sheet.book.contents, this.sheet.path, this.path);
  }

  private get root(): Element {
    return this.sheet.book.contents.xml(this.path);
  }

  private get model(): Pivot {
    if (!models.has(this.root)) models.set(this.root, Pivot.reopen(this.sheet, this.path));
    return models.get(this.root)!;
  }

  private get fields(): string[] {
    const { contents } = this.sheet.book;
    const cache = contents.xml(contents.related(this.path, "pivotCacheDefinition")[0]!);
    return children(child(cache, "cacheFields")).map((field) => attribute(field, "name") ?? "");
  }

  private axis(itemClass: string, list: keyof Pivot["axes"]): Hierarchies {
    const names = () =>
      children(child(this.root, list)).flatMap((each) =>
        this.fields[Number(attribute(each, "x") ?? attribute(each, "fld"))] ?? []
      );
    return new Hierarchies(itemClass, names, ({ name }) => {
      this.model.axes[list].push(this.fields.indexOf(name));
      this.refresh();
      return hierarchy(itemClass, name);
    });
  }
}

export class PivotTableCollection extends NamedCollection<PivotTable> {
  constructor(private readonly caller: Caller, private readonly sheets: () => Sheet[]) {
    super();
  }

  get items(): PivotTable[] {
    return this.sheets().flatMap((sheet) =>
      sheet.book.contents.related(sheet.path, "pivotTable").map((path) =>
        new PivotTable(this.caller, sheet, path)
      )
    );
  }

  add(name: string, source: Range | Table, destination: Range): PivotTable {
    if (typeof source === "string" || typeof destination === "string") {
      throw notImplemented("a pivot table from addresses");
    }
    const { sheet } = destination;
    assertAllowed(sheet);
    const cells = () =>
      "part" in source
        ? { sheet: source.part.sheet, area: { ...source.part.area, bottom: source.part.body.bottom } }
        : source;
    const pivot = Pivot.add(name, cells, destination);
    models.set(sheet.book.contents.xml(pivot.path), pivot);
    return new PivotTable(this.caller, sheet, pivot.path);
  }
}

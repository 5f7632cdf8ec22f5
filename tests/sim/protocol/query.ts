import { HostCollection, HostObject } from "./host_object.ts";
import type { Members } from "./members.ts";
import type { References } from "./references.ts";
import { memberName, type QueryInfo, type RecursiveQueryInfo, wireName } from "./wire.ts";

type Loaded = Record<string, unknown>;

/** Member names, each with what is selected beneath it. */
type Selection = Map<string, Selection>;

const ALL_SCALARS = "*";

/** The keys by which office.js addresses an object in later batches. */
export function identify(object: HostObject): Loaded {
  if ("id" in object) return { Id: object.id };
  return "_Id" in object ? { _Id: object._Id } : {};
}

/** Answers `load()` and its relatives. */
export class Loader {
  constructor(private readonly members: Members, private readonly references: References) {}

  load(object: HostObject, query: QueryInfo): Loaded {
    return this.select(object, parseSelection(query), query);
  }

  loadRecursively(object: HostObject, { Queries, MaxDepth = Infinity }: RecursiveQueryInfo): Loaded {
    const visit = (current: HostObject, depth: number): Loaded => {
      const itemClass = this.members.describe(current, "items")?.target;
      const query = Queries[itemClass ?? current.apiClass] ?? {};
      if (current instanceof HostCollection) {
        return { _Items: page(current, query).map((item) => this.asItem(current, item, visit(item, depth))) };
      }
      const loaded = this.load(current, { Select: query.Select });
      for (const name of depth < MaxDepth ? query.Expand ?? [] : []) {
        const child = this.members.get(current, memberName(name));
        loaded[wireName(name)] = child instanceof HostObject ? visit(child, depth + 1) : child;
      }
      return loaded;
    };
    return visit(object, 0);
  }

  private select(object: HostObject, selection: Selection, paging: QueryInfo = {}): Loaded {
    if (object instanceof HostCollection) return this.selectItems(object, selection, paging);
    const loaded = identify(object);
    const names = new Set(selection.keys());
    if (names.size === 0 || names.delete(ALL_SCALARS)) {
      for (const name of this.members.scalarNames(object)) names.add(name);
    }
    names.delete("isNullObject");
    for (const name of names) {
      const value = this.members.get(object, name);
      loaded[wireName(name)] = value instanceof HostObject
        ? this.select(value, selection.get(name) ?? new Map())
        : value;
    }
    return loaded;
  }

  // office.js strips "items/" from a select, so the collection's own scalars have to be told apart by name.
  private selectItems(
    collection: HostCollection<HostObject>,
    selection: Selection,
    paging: QueryInfo,
  ): Loaded {
    const loaded: Loaded = {};
    const ofItems = new Map(selection);
    for (const name of this.members.scalarNames(collection)) {
      if (ofItems.delete(name) || selection.size === 0) {
        loaded[wireName(name)] = this.members.get(collection, name);
      }
    }
    if (selection.size > 0 && ofItems.size === 0) return loaded;
    this.members.get(collection, "items");
    loaded._Items = page(collection, paging)
      .map((item) => this.asItem(collection, item, this.select(item, ofItems)));
    return loaded;
  }

  // Most Word collections have no way to fetch an item again, so their items travel as references.
  private asItem(collection: HostObject, item: HostObject, loaded: Loaded): Loaded {
    const hasId = Object.keys(identify(item)).length > 0;
    if (hasId || this.members.describe(collection, "getItemAt")) return loaded;
    return { ...loaded, _ReferenceId: this.references.keep(item) };
  }
}

/** A loaded object with the names that scripts use, as `retrieve()` wants it. */
export function asPlainJson(loaded: unknown): unknown {
  if (Array.isArray(loaded)) return loaded.map(asPlainJson);
  if (typeof loaded !== "object" || loaded === null) return loaded;
  return Object.fromEntries(
    Object.entries(loaded).map(([key, value]) => [
      key === "_Items" ? "items" : memberName(key),
      asPlainJson(value),
    ]),
  );
}

function page(collection: HostCollection<HostObject>, { Skip = 0, Top = Infinity }: QueryInfo): HostObject[] {
  return collection.items.slice(Skip, Skip + Top);
}

function parseSelection({ Select = [], Expand = [] }: QueryInfo): Selection {
  const root: Selection = new Map();
  if (Select.length === 0 && Expand.length > 0) root.set(ALL_SCALARS, new Map());
  for (const path of [...Select, ...Expand]) {
    let level = root;
    for (const step of path.split(/[/.]/)) {
      const name = step === "items" ? ALL_SCALARS : memberName(step);
      if (!level.has(name)) level.set(name, new Map());
      level = level.get(name)!;
    }
  }
  return root;
}

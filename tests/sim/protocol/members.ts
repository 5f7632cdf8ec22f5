import { meets, type RequirementSets } from "../profiles.ts";
import type { ApiMember, ApiModel } from "./api_model.ts";
import { HostError, invalidArgument, notImplemented } from "./errors.ts";
import type { HostObject } from "./host_object.ts";

// Source: office.js itself.
const SET_UNDER_OLD_NAMES: Record<string, string> = {
  "Worksheet.gridlines": "showGridlines",
  "Worksheet.headings": "showHeadings",
};

/** The only way from a batch to a host object: checks each member against the typings and the profile. */
export class Members {
  /** The member in use, which becomes an error's location. */
  current = "";

  constructor(
    private readonly model: ApiModel,
    private readonly sets: RequirementSets,
    /** Told of each "Class.member" before it runs; throws to fail it. */
    private readonly onUse: (member: string) => void,
  ) {}

  describe(object: HostObject, name: string): ApiMember | undefined {
    return this.model.classes[object.apiClass]?.[name];
  }

  /** What `load()` without arguments returns. Unimplemented properties stay unloaded. */
  scalarNames(object: HostObject): string[] {
    return Object.entries(this.model.classes[object.apiClass] ?? {})
      .filter(([name, member]) => member.kind === "scalar" && name in object && this.isSupported(member))
      .map(([name]) => name);
  }

  get(object: HostObject, name: string): unknown {
    this.admit(object, name);
    if (this.describe(object, name)?.kind === "method") throw invalidArgument(`${this.current} is a method.`);
    return Reflect.get(object, name);
  }

  set(object: HostObject, sent: string, value: unknown): void {
    const name = SET_UNDER_OLD_NAMES[`${object.apiClass}.${sent}`] ?? sent;
    this.admit(object, name);
    if (!this.describe(object, name)?.writable) throw invalidArgument(`${this.current} is read-only.`);
    if (!Reflect.set(object, name, value)) throw notImplemented(`setting ${this.current}`);
  }

  call(object: HostObject, name: string, args: unknown[]): unknown {
    this.admit(object, name);
    // JSON turned omitted arguments into null; undoing that lets parameter defaults apply.
    return Reflect.apply(Reflect.get(object, name), object, args.map((arg) => arg ?? undefined));
  }

  private admit(object: HostObject, name: string): void {
    const publicName = name.replace(/^_(?:Register|Unregister)(\w+)Event$/, "on$1");
    this.current = `${object.apiClass}.${publicName}`;
    if (!publicName.startsWith("_")) {
      const member = this.describe(object, publicName);
      if (!member) throw invalidArgument(`${this.current} is not part of the API.`);
      this.onUse(this.current);
      if (!this.isSupported(member)) {
        throw new HostError("ApiNotFound", `${this.current} needs ${member.requirement}.`);
      }
    }
    if (!(name in object)) throw notImplemented(this.current);
  }

  private isSupported({ requirement }: ApiMember): boolean {
    return requirement === undefined || meets(this.sets, requirement);
  }
}

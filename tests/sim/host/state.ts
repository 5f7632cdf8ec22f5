import type { HostName, Profile } from "../profiles.ts";
import { AddinRuntime } from "../protocol/addin_runtime.ts";
import type { OfficeApplication } from "./application.ts";
import { Faults } from "./faults.ts";
import { Stats } from "./stats.ts";

/** What all windows of one open document share. */
export class DocumentState {
  readonly stats = new Stats();
  readonly faults = new Faults();
  readonly addinRuntime = new AddinRuntime();
  settings: Record<string, string> = {};
  latencyMs = 0;
  /** Present while the user is typing in a cell; settles when they stop. */
  cellEdit?: PromiseWithResolvers<void>;

  constructor(
    readonly host: HostName,
    readonly profile: Profile,
    readonly application: OfficeApplication,
    public name: string,
    public url: string | null,
  ) {}
}

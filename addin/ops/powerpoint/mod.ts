import type { Catalog } from "../../../src/catalog/mod.ts";
import type { Executors, HostAdapter } from "../../runtime/run.ts";
import { documentExecutors, type Raised } from "../documents.ts";

const executors: Executors<Catalog["powerpoint"], PowerPoint.RequestContext> = {
  ...documentExecutors,

  activate: (): Promise<Raised> =>
    Promise.resolve({ raised: false, reason: "PowerPoint gives add-ins no way to raise a window." }),
};

export const powerpoint: HostAdapter<PowerPoint.RequestContext> = {
  withContext: (use) => PowerPoint.run(use),
  executors,
  reversals: {},
};

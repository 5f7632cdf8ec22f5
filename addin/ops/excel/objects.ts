import type { objectOperations } from "../../../src/catalog/excel/objects.ts";
import type { Executors } from "../../runtime/run.ts";
import { charts } from "./charts.ts";
import { pivot_tables } from "./pivot_tables.ts";
import { tables } from "./tables.ts";

export const objectExecutors: Executors<typeof objectOperations, Excel.RequestContext> = {
  charts,
  tables,
  pivot_tables,
};

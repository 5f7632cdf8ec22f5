import type { rangeOperations } from "../../../src/catalog/excel/ranges.ts";
import type { Executors } from "../../runtime/run.ts";
import { comments } from "./comments.ts";
import { data_validation } from "./data_validation.ts";
import { edit_range } from "./edit_range.ts";
import { named_ranges } from "./named_ranges.ts";

export const rangeExecutors: Executors<typeof rangeOperations, Excel.RequestContext> = {
  edit_range,
  data_validation,
  named_ranges,
  comments,
};

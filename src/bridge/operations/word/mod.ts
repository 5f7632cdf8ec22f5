import type { Catalog } from "../../../catalog/mod.ts";
import { documentHandlers } from "../documents.ts";
import type { Handlers } from "../handler.ts";
import { historyHandler } from "../history.ts";

export const wordHandlers: Handlers<Catalog["word"]> = {
  ...documentHandlers,
  document_history: historyHandler,
};

import type { Catalog } from "../../../catalog/mod.ts";
import { documentHandlers } from "../documents.ts";
import type { Handlers } from "../handler.ts";
import { historyHandler } from "../history.ts";
import { newHandler, openHandler } from "../launching.ts";

export const wordHandlers: Handlers<Catalog["word"]> = {
  ...documentHandlers,
  document_history: historyHandler,
  new_doc: newHandler,
  open_doc: openHandler,
};

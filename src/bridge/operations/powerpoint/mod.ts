import type { Catalog } from "../../../catalog/mod.ts";
import { documentHandlers } from "../documents.ts";
import type { Handlers } from "../handler.ts";

export const powerpointHandlers: Handlers<Catalog["powerpoint"]> = { ...documentHandlers };

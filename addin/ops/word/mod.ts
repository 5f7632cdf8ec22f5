import type { Catalog } from "../../../src/catalog/mod.ts";
import { supports, whyUnavailable } from "../../runtime/capabilities.ts";
import type { Executors, HostAdapter } from "../../runtime/run.ts";
import { documentExecutors, type Raised } from "../documents.ts";

const executors: Executors<Catalog["word"], Word.RequestContext> = {
  ...documentExecutors,

  async activate(_, run): Promise<Raised> {
    if (!supports("word_raise_window")) return { raised: false, reason: whyUnavailable("word_raise_window") };
    run.context.document.activate();
    await run.flush();
    return { raised: true };
  },
};

export const word: HostAdapter<Word.RequestContext> = {
  withContext: (use) => Word.run(use),
  executors,
  reversals: {},
};

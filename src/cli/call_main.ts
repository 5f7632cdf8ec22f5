// `call` alone, which the build bundles apart so that it starts quickly. Asking for help goes to main.ts.
import { call } from "./call.ts";
import { exitCodeOf } from "./exit_code.ts";

Deno.exit(await exitCodeOf(() => call(Deno.args.slice(1))));

import type * as z from "zod";
import type { CapabilityName } from "./capabilities.ts";
import type { imageSource, LoadedImage } from "./image.ts";

/** `pane` needs an executor in `addin/ops`, `bridge` a handler in `src/bridge/operations`, `both` one of each. */
export type RunsIn = "pane" | "bridge" | "both";

export interface Definition<
  Args extends z.ZodObject = z.ZodObject,
  Data extends z.ZodType = z.ZodType,
  Where extends RunsIn = RunsIn,
> {
  /** What models and `--help` read first. Every word is paid for in every model's tool list. */
  summary: string;
  /** The rest, for `describe`, `ops OP` and the reference page. */
  details?: string;
  args: Args;
  data: Data;
  example: z.input<Args> | { document: string };
  runsIn: Where;
  /** `write` changes the document or its history; `outside` changes only a file or the focus. */
  effect: "read" | "write" | "outside";
  /** The arguments with which a `write` operation only reads. */
  onlyReads?(args: z.output<Args>): boolean;
  /** The arguments with which only a backup of the whole file can take it back, which rules out a batch. */
  backsUp?(args: z.output<Args>): boolean;
  /** It has no checkpoint, so it cannot share a batch. */
  alone?: true;
  /** It runs the caller's code, and so exists only under `serve --allow-scripts`. */
  runsScripts?: true;
  /** It takes no `document`. */
  untargeted?: true;
  needs?: readonly CapabilityName[];
  /** Capabilities needed only when an argument is given. */
  argumentNeeds?: { [Name in keyof z.output<Args>]?: CapabilityName };
  /** Left out of models' tool lists; `describe` has them. */
  rare?: readonly string[];
  modelDefaults?: Partial<z.input<Args>>;
  /** Served by panes that send no list of operations. */
  baseline?: true;
  /** What to use instead. */
  deprecated?: string;
  /** A text for models that is more compact than JSON, at most `budget` characters long. */
  render?(data: z.output<Data>, budget: number): string;
}

export function defineOperation<
  Args extends z.ZodObject,
  Data extends z.ZodType,
  const Where extends RunsIn = "pane",
>(
  definition: Omit<Definition<Args, Data>, "runsIn"> & { runsIn?: Where },
): Definition<Args, Data, NoInfer<Where>> {
  return { ...definition, runsIn: definition.runsIn ?? "pane" as Where };
}

/** The arguments an executor or handler gets, defaults applied. */
export type ArgsOf<D> = D extends { args: infer Args extends z.ZodObject }
  ? Args["shape"] extends typeof imageSource
    ? Omit<z.output<Args>, keyof typeof imageSource> & { image: LoadedImage }
  : z.output<Args>
  : never;
export type InputOf<D> = D extends { args: infer Args } ? z.input<Args> : never;
export type DataOf<D> = D extends { data: infer Data } ? z.output<Data> : never;

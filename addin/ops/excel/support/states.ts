import type { Box } from "../../../../src/catalog/excel/address.ts";
import { quote } from "../../../../src/protocol/text.ts";
import { hostCodeOf, isCellEditing, toBridgeError } from "../../../runtime/office_errors.ts";
import type { Snapshot } from "../../../runtime/run.ts";
import { gather, type Reading } from "./gather.ts";
import { defined, type State } from "./properties.ts";
import { type ExcelRun, readFromSheet, type Sheet, type SheetChoice } from "./sheets.ts";

/** Which one of a facet's things is meant. */
export interface Target {
  box?: Box;
  name?: string;
  /** The name that a write gives it. */
  alias?: string;
  /** What it takes to create it. */
  recipe?: State;
  /** In a rollback, the names that were there before: any other is what the write made and failed to name. */
  siblings?: string[];
}

/** One aspect of a workbook that can be read whole and set back, such as a range's formats or a chart. */
export interface Facet {
  name: string;
  /** It belongs to no one sheet. */
  ofWorkbook?: true;
  /** A thing that can come and go has the key `exists`. One that was just `written` need not be searched for. */
  read(sheet: Excel.Worksheet, target: Target, keys: string[], written?: State): Reading<State>;
  /** Splits a key's value into what can be edited apart, such as one part for each cell. */
  partsOf?(value: unknown): unknown[];
  /** Finds out, before a restore, what `write` will need to know. */
  prepare?(run: ExcelRun, wanted: State): Promise<void>;
  /** Queues whatever turns `now` into `wanted`. */
  write(sheet: Excel.Worksheet, target: Target, wanted: State, now: State): void;
}

/** Stored in the history: see docs/undo.md before changing it. */
export interface StateSnapshot extends Target {
  kind: "state";
  facet: string;
  sheetId?: string;
  sheet: string;
  keys: string[];
  before: State;
  /** Missing until the write has been read back. */
  after?: State;
}

export interface StateEdit extends Target {
  facet: Facet;
  keys?: string[];
  /** The keys to change. It may throw. Without it the state is only watched, while something else changes it. */
  want?(now: State, sheet: Sheet): State;
}

export interface StatePlan {
  sheet: Sheet;
  snapshots: StateSnapshot[];
  /**
   * After the checkpoint: writes what is wanted, queues `act`, and reads everything back. A plan
   * that was read together with others needs a run to go `through`, as its own has ended.
   */
  apply(act?: (sheet: Excel.Worksheet) => void, through?: ExcelRun): Promise<State[]>;
  /** Says what is wanted of edits that were only watched, once that is known. */
  aim(edits: StateEdit[]): void;
}

/** The snapshots that this pane made and still holds. Only a rollback restores one of these. */
export const live = new WeakSet<Snapshot>();

/** Adds facts that help to write or report a state, and are neither compared nor stored. */
export function withAsides(state: State, asides: State): State {
  for (const [key, value] of Object.entries(asides)) Object.defineProperty(state, key, { value });
  return state;
}

export function explainProtection(error: unknown, sheet: Pick<Sheet, "name" | "protected">): unknown {
  if (!sheet.protected || hostCodeOf(error) === undefined || isCellEditing(error)) return error;
  return toBridgeError(error).adding(
    `The sheet ${quote(sheet.name)} is protected. Ask the user to unprotect it.`,
  );
}

export async function readState(
  run: ExcelRun,
  choice: SheetChoice,
  edit: StateEdit,
): Promise<[Sheet, State]> {
  const { sheet, snapshots } = await planStates(run, choice, [edit]);
  return [sheet, snapshots[0]!.before];
}

/** Reads the states that edits will replace. */
export async function planStates(run: ExcelRun, choice: SheetChoice, edits: StateEdit[]): Promise<StatePlan> {
  if (edits.some(({ box }) => !box)) run.dependOnEarlierSteps();
  const read = (proxy: Excel.Worksheet, edit: StateEdit, written?: State): Reading<State> =>
    edit.facet.read(proxy, edit, edit.keys ?? [], written);
  const [sheet, states] = await readFromSheet(run, choice, async (proxy, flush) => {
    if (edits.length === 0) await flush();
    return gather(flush, edits.map((edit) => read(proxy, edit)));
  });
  const wantedBy = (edits: StateEdit[]): (State | undefined)[] =>
    edits.map(({ want }, index) => want && { ...states[index], ...defined(want(states[index]!, sheet)) });
  let wanted = wantedBy(edits);
  const snapshots = edits.map(({ facet, keys = [], want: _, ...target }, index): StateSnapshot => ({
    kind: "state",
    facet: facet.name,
    sheetId: facet.ofWorkbook ? undefined : sheet.id,
    sheet: sheet.name,
    ...target,
    keys,
    before: states[index]!,
  }));

  for (const snapshot of snapshots) live.add(snapshot);

  function* change(index: number, act?: (sheet: Excel.Worksheet) => void): Reading<void> {
    const edit = edits[index]!;
    if (wanted[index]) edit.facet.write(sheet.proxy, edit, wanted[index], states[index]!);
    act?.(sheet.proxy);
    const snapshot = snapshots[index]!;
    snapshot.after = yield* read(sheet.proxy, edit, wanted[index]);
    run.amend(snapshot);
    if (edits.length > 10) run.progress(index + 1, edits.length);
  }

  return {
    sheet,
    snapshots,
    aim: (aimed) => wanted = wantedBy(aimed),
    async apply(act, through = run) {
      // What is only watched is read back last, once everything that bears on it has been queued.
      const written = [...edits.keys()].filter((index) => wanted[index]);
      const order = [...written, ...[...edits.keys()].filter((index) => !wanted[index])];
      const changes = order.map((index) => change(index, index === (written.at(-1) ?? 0) ? act : undefined));
      await gather((bytes) => through.flush(bytes), changes)
        .catch((error) => Promise.reject(explainProtection(error, sheet)));
      return snapshots.map(({ after }) => after!);
    },
  };
}

/** The one way that anything but cells' contents is changed, restores included: read, checkpoint, write, read back. */
export async function editState(
  run: ExcelRun,
  choice: SheetChoice,
  edit: StateEdit,
  act?: (sheet: Excel.Worksheet) => void,
): Promise<[Sheet, State]> {
  const { sheet, snapshots, apply } = await planStates(run, choice, [edit]);
  await run.checkpoint(snapshots);
  return [sheet, (await apply(act))[0]!];
}

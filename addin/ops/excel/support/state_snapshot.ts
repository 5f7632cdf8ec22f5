import { addressOf, boxName } from "../../../../src/catalog/excel/address.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { listSome } from "../../../../src/protocol/text.ts";
import { backUp } from "../../../runtime/backup.ts";
import type { Reversal } from "../../../runtime/run.ts";
import { overlaps, reveal } from "./cells_snapshot.ts";
import { same } from "./properties.ts";
import { type Facet, live, planStates, type StateSnapshot } from "./states.ts";

export function stale(what: string): BridgeError {
  return new BridgeError(
    "stale_content",
    `${what} changed after that write. Restore the later changes first, or pass force to overwrite them.`,
  );
}

/** Until a write has been read back, any key may have changed. */
export function changedKeys({ before, after }: StateSnapshot): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !after || !same(before[key], after[key]));
}

/** What is as it was is no conflict: the write may never have landed, or another snapshot has restored it. */
function isEdited(
  { partsOf = (value) => [value] }: Facet,
  now: unknown,
  before: unknown,
  after: unknown,
): boolean {
  const [was, became] = [partsOf(before), partsOf(after)];
  return partsOf(now).some((part, index) => !same(part, became[index]) && !same(part, was[index]));
}

function subjectOf({ facet, name, sheet, box }: StateSnapshot): string {
  return `${facet} ${name ?? `of ${box ? addressOf(sheet, box) : sheet}`}`;
}

export function stateReversal(facets: Facet[]): Reversal<StateSnapshot, Excel.RequestContext> {
  return {
    family: "excel",
    overlaps,
    reveal,
    describe: (snapshots) => listSome([...new Set(snapshots.map(subjectOf))], 5),

    *compare(snapshot) {
      const { before, after, box, name = snapshot.sheet } = snapshot;
      const plain = (value: unknown): string =>
        (JSON.stringify(value) ?? "").replace(/["[\]]/g, "").slice(0, 200);
      for (const key of after ? changedKeys(snapshot) : []) {
        yield {
          place: `${box ? boxName(box) : name} ${key}`,
          before: plain(before[key]),
          after: plain(after![key]),
        };
      }
    },

    async restore(snapshot, run, force) {
      const { sheetId, before, after, box, name, alias, recipe, keys } = snapshot;
      const facet = facets.find(({ name }) => name === snapshot.facet)!;
      const changed = changedKeys(snapshot);
      let losesLaterEdits = false;
      await facet.prepare?.(run, before);
      const plan = await planStates(run, sheetId ? { id: sheetId, name: snapshot.sheet } : undefined, [{
        facet,
        box,
        name,
        alias,
        recipe,
        keys,
        siblings: after ? undefined : before.siblings as string[] | undefined,
        want(now) {
          const edited = after && changed.some((key) => isEdited(facet, now[key], before[key], after[key]));
          if (edited && !force) throw stale(`The ${subjectOf(snapshot)}`);
          if (before.exists && after?.exists && !now.exists) {
            throw stale(`The ${subjectOf(snapshot)} is gone: it`);
          }
          // After a lost pane, nothing tells whether the user has worked on what the write made.
          losesLaterEdits = before.exists === false && now.exists === true && !live.has(snapshot) &&
            (edited ?? true);
          return Object.fromEntries(changed.map((key) => [key, before[key]]));
        },
      }]);
      if (losesLaterEdits) await backUp(run, `removing the ${subjectOf(snapshot)}`, true);
      else await run.checkpoint(plan.snapshots);
      await plan.apply();
    },
  };
}

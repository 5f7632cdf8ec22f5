import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { messageOf } from "../../src/protocol/errors.ts";
import type { HistoryEntrySummary } from "../../src/protocol/history_entry.ts";
import type { Activity, Comparison } from "../runtime/activity.ts";
import { clientName, humanName, timeOf } from "./words.ts";

/** Only so many rows are drawn at first, which keeps a long history quick. */
const PAGE = 50;

interface EntryProps {
  entry: HistoryEntrySummary;
  activity: Activity;
  isConnected: boolean;
}

function Differences({ differences, partial }: Comparison): VNode {
  if (differences.length === 0) return <p class="hint">Nothing differs.</p>;
  const shown = (text: string): VNode | string => text === "" ? <span class="blank">empty</span> : text;
  return (
    <table class="differences">
      {partial && <caption>Only the first {differences.length} are shown.</caption>}
      <thead>
        <tr>
          <th>Where</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {differences.map(({ place, before, after }, index) => (
          <tr key={index}>
            <th scope="row">{place}</th>
            <td class={before && "before"} dir="auto">{shown(before)}</td>
            <td class={after && "after"} dir="auto">{shown(after)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function EntryView({ entry, activity, isConnected }: EntryProps): VNode {
  const { snapshot_id: id, operation, client, summary, state, restores, at } = entry;
  const comparison = useSignal<Comparison | undefined>(undefined);
  const remark = useSignal<{ text: string; canForce?: boolean } | undefined>(undefined);
  const isBusy = useSignal(false);
  const act = (work: () => Promise<unknown>) => async (): Promise<void> => {
    if (isBusy.value) return;
    [isBusy.value, remark.value] = [true, undefined];
    await work().catch((error) => remark.value = { text: messageOf(error) });
    isBusy.value = false;
  };
  const toggle = act(async () =>
    comparison.value = comparison.value ? undefined : await activity.compare(id)
  );
  const undo = (force: boolean): () => Promise<void> =>
    act(async () => {
      const { code, error, data } = await activity.undo(id, force);
      const { note, copies = [] } = (data ?? {}) as { note?: string; copies?: string[] };
      if (code === "stale_content") {
        remark.value = { text: "This has been edited since. Undoing would overwrite that.", canForce: true };
      } else if (error ?? note) {
        const canForce = code === "would_overwrite";
        remark.value = { text: error ?? [note, ...copies].join(" "), canForce };
      }
    });
  const title = restores === undefined ? humanName(operation) : "Undo";
  const about = <span class="spoken">{` ${title}, ${summary}`}</span>;

  return (
    <li class={`entry ${state}`}>
      <div class="row">
        <strong>{title}</strong>
        {state !== "applied" && (
          <span class="badge">{state === "restored" ? "Undone" : "May be partial"}</span>
        )}
        <time dateTime={at}>{timeOf(at)}</time>
      </div>
      <p class="hint">
        <bdi>{clientName(client)}</bdi> · <bdi>{summary}</bdi>
      </p>
      <div class="row actions">
        <button
          type="button"
          class="link"
          disabled={!isConnected}
          aria-expanded={comparison.value !== undefined}
          onClick={toggle}
        >
          Changes{about}
        </button>
        <button type="button" class="link" disabled={!isConnected} onClick={act(() => activity.reveal(id))}>
          Go to{about}
        </button>
        {state !== "restored" && (
          <button type="button" class="link" disabled={!isConnected} onClick={undo(false)}>
            {restores === undefined ? "Undo" : "Redo"}
            {about}
          </button>
        )}
      </div>
      {remark.value && (
        <p class="note" role="alert">
          {remark.value.text}{" "}
          {remark.value.canForce && (
            <button type="button" class="link" onClick={undo(true)}>Undo anyway</button>
          )}
        </p>
      )}
      {comparison.value && <Differences {...comparison.value} />}
    </li>
  );
}

export function ActivityView({ activity, isConnected }: Omit<EntryProps, "entry">): VNode {
  const shown = useSignal(PAGE);
  const entries = activity.entries.value;
  return (
    <div class="content">
      {entries.length === 0 && (
        <p class="empty">
          <strong>No changes yet</strong>
          Whatever a program or agent changes in this document is listed here, with a way to undo it.
        </p>
      )}
      <ol class="entries">
        {entries.slice(0, shown.value).map((entry) => (
          <EntryView key={entry.snapshot_id} entry={entry} activity={activity} isConnected={isConnected} />
        ))}
      </ol>
      {entries.length > shown.value && (
        <button type="button" class="more" onClick={() => shown.value += PAGE}>
          Show older ({entries.length - shown.value})
        </button>
      )}
    </div>
  );
}

import assert from "node:assert/strict";
import { residentMegabytes, startBridge } from "../support/bridge.ts";
import { pause, until } from "../support/wait.ts";
import { CAPPED, dice, SEED, SOAK } from "./support.ts";
import { UnrulyPane } from "./unruly_pane.ts";

const [DOCUMENTS, CLIENTS, CALLS] = [50, 32, SOAK ? 100_000 : 4000];
const CALLS_PER_MISHAP = 20;

Deno.test(`${CALLS} calls to ${DOCUMENTS} documents whose panes drop, freeze, reload and take the focus`, async () => {
  await using bridge = await startBridge(CAPPED);
  const roll = dice(SEED);
  const ran = new Map<string, string[]>();
  const panes = Array.from(
    { length: DOCUMENTS },
    (_, n) =>
      new UnrulyPane(
        bridge,
        `Book ${n}.xlsx`,
        (name, label) => ran.set(label, [...ran.get(label) ?? [], name]),
      ),
  );
  for (const pane of panes) bridge.defer(() => pane.close());
  await until(async () => await bridge.paneCount() === DOCUMENTS);
  const ids = new Map<string, string>(
    (await bridge.data("office.list_documents")).map(({ name, id }) => [name, id]),
  );

  function mishap(): void {
    const pane = panes[roll(DOCUMENTS)];
    const kind = roll(6);
    if (kind < 3) pane.reconnect((["reload", "drop", "vanish"] as const)[kind]);
    else if (kind === 3) pane.freeze(pause(roll(150)));
    else pane.focus();
  }

  const outcomes: { label: string; isWrite: boolean; meant?: string; reply }[] = [];
  async function call(label: string): Promise<void> {
    const { name } = panes[roll(DOCUMENTS)];
    const isWrite = roll(5) === 0;
    const ways = [{ document: name }, { doc_id: ids.get(name) }, {}, { expected_target: { name } }];
    const way = roll(isWrite ? 4 : 3);
    const args = { sheet: label, cell: "A1", ...isWrite && { value: 1 }, ...ways[way] };
    const options = {
      timeout_ms: roll(10) === 0 ? 1 + roll(50) : 20_000,
      request_id: isWrite ? label : undefined,
    };
    const send = (signal?: AbortSignal) =>
      bridge.call(isWrite ? "excel.set_cell" : "excel.get_cell", args, options, signal);

    // A writer may hang up and come back, or send its retry while the first is still running.
    const manner = isWrite ? roll(6) : -1;
    if (manner === 0) await send(AbortSignal.timeout(roll(10))).catch(() => {});
    const [reply, twin = reply] = await Promise.all(manner === 1 ? [send(), send()] : [send()]);
    assert.deepEqual({ ...twin, cached: undefined }, { ...reply, cached: undefined });
    const { ok, data, error, error_code, resource_id, snapshot_id } = reply;
    const meant = way === 2 ? undefined : name;
    outcomes.push({
      label,
      isWrite,
      meant,
      reply: { ok, data, error, error_code, resource_id, snapshot_id },
    });
  }

  let started = 0;
  const memory: number[] = [];
  await Promise.all(Array.from({ length: CLIENTS }, async () => {
    while (started < CALLS) {
      const number = ++started;
      if (number % CALLS_PER_MISHAP === 0) mishap();
      await call(`call ${number}`);
      if (number % (CALLS / 5) === 0) memory.push(await residentMegabytes(bridge));
    }
  }));
  await until(async () => await bridge.paneCount() === DOCUMENTS);
  const listed = await bridge.data("office.list_documents");
  assert.deepEqual(new Map(listed.map(({ name, id }) => [name, id])), ids);
  for (const pane of panes) await pane.close();

  const tally: Record<string, number> = {};
  for (const { label, isWrite, meant, reply } of outcomes) {
    const [where, ...again] = ran.get(label) ?? [];
    const facts = JSON.stringify({ label, meant, where, reply });
    tally[reply.error_code ?? "ok"] = (tally[reply.error_code ?? "ok"] ?? 0) + 1;
    assert.deepEqual(again, [], `It ran twice: ${facts}`);
    if (where) assert.ok(where === (meant ?? where) && reply.resource_id.endsWith(ids.get(where)), facts);
    if (reply.ok) assert.ok(isWrite ? where && reply.snapshot_id : reply.data === `${where} ${label}`, facts);
    else if (isWrite && where) assert.ok(reply.error_code === "outcome_unknown" && reply.snapshot_id, facts);
    assert.notEqual(reply.error_code, "internal", facts);
  }
  assert.equal(outcomes.length, CALLS);
  assert.ok(tally.ok > CALLS / 2 && tally.timeout > 0, JSON.stringify(tally));
  if (!SOAK) return;
  console.log(tally, `Resident MB after each fifth: ${memory.join(", ")}`);
  assert.ok(memory.at(-1)! < memory[1] * 1.25);
});

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { sheetOf, withWorkbook } from "../support/office.ts";
import { pause, until } from "../support/wait.ts";
import { assertNothingHalfWritten, dice, limitedBy, SEED, SOAK } from "./support.ts";

const KILLS = SOAK ? 150 : 12;

Deno.test(`the bridge is killed at ${KILLS} random points in writes, checkpoints and exports`, async () => {
  await using book = await withWorkbook(sheetOf([["first"]]));
  const { bridge } = book;
  const roll = dice(SEED);
  const exports = join(bridge.folder, "exports");
  Deno.mkdirSync(exports);
  const acknowledged: string[] = [];
  let cutShort = 0;

  for (let kill = 0; kill < KILLS; kill++) {
    const path = join(exports, `${kill}.xlsx`);
    const isExport = kill % 3 === 2;
    const write = () =>
      bridge.call("excel.set_cell", { cell: `A${1 + roll(5)}`, value: `write ${kill}` }, {
        request_id: `${kill}`,
      });
    // The points that matter lie between one change on disk and the next.
    using changes = Deno.watchFs([join(bridge.home, "history"), exports]);
    const calling = (isExport ? bridge.call("excel.export_file", { path }) : write()).catch(() => undefined);
    const someChanges = async (count: number) => {
      for await (const _ of changes) if (count-- === 0) return;
    };
    await Promise.race([someChanges(roll(isExport ? 3 : 24)), calling]);
    await bridge.kill();
    const reply = await calling;
    if (!reply) cutShort++;
    else if (!isExport) acknowledged.push(reply.snapshot_id);

    await bridge.start();
    await until(async () => await bridge.paneCount() === 1);
    await assertNothingHalfWritten(bridge);
    if (reply && isExport) assert.ok(existsSync(path), reply.error);
    if (existsSync(path)) assert.ok("xl/workbook.xml" in unzipSync(Deno.readFileSync(path)));
    if ((await book.values("A1:A5")).flat().includes(`write ${kill}`)) {
      assert.equal((await write()).error_code, "outcome_unknown");
    }
  }

  assert.ok(cutShort > 0);
  const { entries } = await book.excel("workbook_history", { limit: KILLS });
  assert.deepEqual(acknowledged.filter((id) => !entries.some(({ snapshot_id }) => snapshot_id === id)), []);
  for (const { snapshot_id } of entries) await book.undo({ snapshot_id });
  assert.deepEqual(await book.values("A1:A5"), [["first"], [null], [null], [null], [null]]);
});

Deno.test("when the disk takes no more, a write or export does not happen, and smaller ones still do", async () => {
  const noise = () => Array.from({ length: 20 }, () => crypto.randomUUID()).join();
  const rows = Array.from({ length: 300 }, () => [noise()]);
  // 64 blocks are 32 or 64 KB, by the shell.
  await using book = await withWorkbook(sheetOf(rows), {}, limitedBy("-f 64"));
  const path = join(book.bridge.folder, "copy.xlsx");
  Deno.writeTextFileSync(path, "the earlier export");

  const overwrite = { start_cell: "A1", values: rows.map(() => [1]), allow_overwrite: true };
  await book.fails(
    "internal",
    "write_cells",
    overwrite,
    /checkpoint could not be stored.*Nothing was changed/,
  );
  await book.fails(
    "file_conflict",
    "export_file",
    { path, overwrite: true },
    /could not be written/,
  );
  assert.deepEqual([await book.values("A1:A300"), await book.history()], [rows, []]);
  assert.equal(Deno.readTextFileSync(path), "the earlier export");
  await assertNothingHalfWritten(book.bridge);

  // The log outgrows the limit too.
  for (let call = 0; call < 400; call++) await book.bridge.data("office.list_documents");
  await pause(50);
  await book.excel("set_cell", { cell: "A1", value: 1 });
  await book.undo();
  assert.deepEqual(await book.values("A1"), [rows[0]]);
});

Deno.test("whichever history file is damaged, and however, the other entries open and restore", async () => {
  await using book = await withWorkbook();
  const { bridge } = book;
  const damages = {
    emptied: (path: string) => Deno.truncateSync(path),
    cut: (path: string) => Deno.truncateSync(path, 40),
    overwritten: (path: string) => Deno.writeFileSync(path, new Uint8Array(300).map((_, at) => at * 37)),
    "with a digit changed": (path: string) =>
      Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(/("format"|"top"):\d/, "$1:7")),
    removed: (path: string) => Deno.removeSync(path),
  };
  const write = async (cell: string) => (await bridge.call("excel.set_cell", { cell, value: 1 })).snapshot_id;
  const [sound, damaged]: string[][] = [[], []];
  for (const [column, suffix] of [["B", ".json"], ["C", ".0.json"]]) {
    for (const [index, damage] of Object.values(damages).entries()) {
      sound.push(await write(`A${sound.length + 1}`));
      damaged.push(await write(`${column}${index + 1}`));
      damage(join(bridge.home, "history", damaged.at(-1) + suffix));
    }
  }
  await bridge.restart();
  await until(async () => await bridge.paneCount() === 1);

  for (const snapshot_id of damaged) {
    const { error } = await bridge.call("excel.workbook_history", { action: "restore", snapshot_id });
    assert.match(error, /(has no entry|is damaged).*Nothing was changed/);
  }
  for (const snapshot_id of sound) await book.undo({ snapshot_id });
  const rows = Array.from({ length: 10 }, (_, row) => row < 5 ? [null, 1, 1] : [null, null, null]);
  assert.deepEqual(await book.values("A1:C10"), rows);
});

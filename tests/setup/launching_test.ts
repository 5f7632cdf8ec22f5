import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { blankWorkbook } from "../sim/mod.ts";
import { withLauncher } from "../support/launcher.ts";
import { attach } from "../support/office.ts";

Deno.test("a new file has the parts that open this bridge's pane, and becomes the target", async () => {
  await using bridge = await withLauncher();
  const [, id, version] = /<Id>(.*?)<[^]*?<Version>(.*?)</.exec(
    await (await bridge.fetch("/manifest.xml")).text(),
  )!;
  const made = [];
  for (
    const [op, folder] of [["excel.new_book", "xl"], ["excel.new_book", "xl"], ["word.new_doc", "word"], [
      "powerpoint.new_pres",
      "ppt",
    ]]
  ) {
    const [{ doc_id }, path] = await Promise.all([bridge.data(op), bridge.openLaunched()]);
    assert.deepEqual([(await bridge.data(op.replace(/new_.*/, "get_target"))).doc_id, join(path, "..")], [
      doc_id,
      join(bridge.folder, "Documents"),
    ]);
    const parts = unzipSync(Deno.readFileSync(path));
    assert.ok(
      strFromU8(parts[`${folder}/webextensions/webextension.xml`]).includes(
        `id="${id}" version="${version}" store="developer"`,
      ),
    );
    for (const index of ["_rels/.rels", "[Content_Types].xml"]) {
      assert.ok(strFromU8(parts[index]).includes(`/${folder}/webextensions/taskpanes.xml`));
    }
    made.push(path);
  }
  assert.equal(new Set(made).size, 4);
  await bridge.fails("file_conflict", "excel.new_book", { path: made[0] });
});

Deno.test("the user's file is launched unmodified, told from a namesake, and not launched twice", async () => {
  await using bridge = await withLauncher();
  const [path, bytes] = [join(bridge.folder, "Q1 été; $HOME.xlsx"), blankWorkbook({})];
  Deno.writeFileSync(path, bytes);
  const opening = bridge.data("excel.open_book", { path });
  await attach(bridge, { name: basename(path), url: `/elsewhere/${basename(path)}`, bytes });
  await bridge.openLaunched();
  const { doc_id } = await opening;
  assert.deepEqual([(await bridge.data("excel.get_target")).path, Deno.readFileSync(path)], [path, bytes]);
  assert.equal((await bridge.data("excel.open_book", { path, wait_ms: 1 })).doc_id, doc_id);

  const synced = join(bridge.folder, "Synced.xlsx");
  Deno.writeFileSync(synced, bytes);
  const [{ name }] = await Promise.all([
    bridge.data("excel.open_book", { path: synced }),
    bridge.openLaunched("https://cloud.example/Synced.xlsx"),
  ]);
  assert.equal(name, "Synced.xlsx");
});

Deno.test("if no pane arrives the error says what to click; what is not an Office file is never launched", async () => {
  await using bridge = await withLauncher();
  await bridge.fails("timeout", "word.new_doc", { wait_ms: 200 }, /Home > Add-ins > Office Bridge/);
  await bridge.fails(
    "invalid_argument",
    "excel.open_book",
    { path: bridge.env.OFFICE_BRIDGE_LAUNCHER },
    /must end in \.xlsx/,
  );
  await bridge.fails(
    "invalid_argument",
    "excel.open_book",
    { path: join(bridge.folder, "none.xlsx") },
    /does not exist/,
  );
  await using broken = await withLauncher("exit 1");
  await broken.fails("host_operation", "excel.new_book", {}, /could not be launched/);
});

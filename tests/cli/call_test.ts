import assert from "node:assert/strict";
import { join } from "node:path";
import { OPERATIONS } from "../../src/catalog/mod.ts";
import { freePort, PROGRAM, startBridge, TestBridge } from "../support/bridge.ts";
import { sheetOf, withWorkbook } from "../support/office.ts";
import { attachScripted } from "../support/scripted_pane.ts";

const shellCommand = (words: string[]) => words.map((word) => `'${word}'`).join(" ");

async function shell(bridge: TestBridge, script: string, env = {}) {
  const options = {
    args: ["-c", `office-bridge() { ${shellCommand(PROGRAM)} "$@"; }; ${script}`],
    cwd: bridge.folder,
  };
  const { code, stdout, stderr } = await new Deno.Command("bash", {
    ...options,
    env: { ...bridge.env, ...env },
  }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

Deno.test("a flag takes its schema's type; where that is open, only a canonical number or boolean is converted", async () => {
  await using bridge = await startBridge();
  const pane = await attachScripted(bridge, "a.xlsx");
  const sent = async (...words: string[]) => {
    const { stderr } = await bridge.cli(["call", ...words]);
    assert.equal(stderr, "");
    return pane.calls.at(-1).args;
  };
  const values = [["007", "007"], ["-1.5", -1.5], ["1.50", "1.50"], ["1e3", "1e3"], ["true", true], [
    "null",
    "null",
  ]]
    .concat([["1234567890123456", "1234567890123456"], ["--json", "--json"], ["--help", "--help"]]);
  for (const [text, value] of values) {
    assert.equal((await sent("excel.set_cell", "--cell", "A1", "--value", text)).value, value);
  }
  assert.deepEqual(await sent("excel.read_range", "--range", "12", "--sheet", "2", "--max_cells=010"), {
    range: "12",
    sheet: 2,
    max_cells: 10,
  });
  assert.equal((await sent("excel.get_cell", "--cell", "A1", "--sheet", "0")).sheet, "0");
  assert.deepEqual(
    await sent(
      "--json",
      "excel.write_cells",
      "--start-cell",
      "A1",
      "--values",
      '[["007",7]]',
      "--allow-overwrite",
      "--literal",
      "false",
    ),
    { start_cell: "A1", values: [["007", 7]], allow_overwrite: true, literal: false },
  );
});

Deno.test("--args comes from the line, a file or standard input, and flags override it", async () => {
  await using book = await withWorkbook(sheetOf([["a", "b"]]));
  const { bridge } = book;
  Deno.writeTextFileSync(join(bridge.folder, "args.json"), '\uFEFF{"cell":"A1"}\r\n');
  const get = ["call", "excel.get_cell", "--args"];
  assert.equal((await bridge.cli([...get, "@args.json"])).stdout, "a\n");
  assert.equal((await bridge.cli([...get, "-", "--json"], { input: '{"cell":"B1"}' })).stdout, '"b"\n');
  assert.equal((await bridge.cli([...get, '{"cell":"A1"}', "--cell", "C1", "--json"])).stdout, "null\n");
  await bridge.cli(["call", "excel.export_file", "--path", "relative.xlsx"]);
  assert.ok(Deno.statSync(join(bridge.folder, "relative.xlsx")).size > 0);
});

Deno.test("bad usage exits 2 and suggests the nearest name", async () => {
  await using bridge = await startBridge();
  const cases: [string[], RegExp][] = [
    [["staus"], /Did you mean status/],
    [["call"], /Usage:/],
    [["call", "excel.get_cel"], /Did you mean "excel.get_cell"/],
    [["ops", "excel.raed_range"], /Did you mean "excel.read_range"/],
    [["call", "excel.get_cell", "--cel", "A1"], /Did you mean --cell/],
    [["call", "excel.get_cell", "A1"], /too many arguments/],
    [["call", "excel.get_cell"], /cell is required/],
    [["call", "excel.get_cell", "--args", "{"], /--args could not be read/],
    [["call", "excel.write_cells", "--values", "1,2"], /--values takes JSON/],
    [["serve", "--port", "http"], /--port must be a port/],
  ];
  for (const [words, message] of cases) {
    const { code, stderr } = await bridge.cli(words);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
});

Deno.test("every operation's help has an example, and needs no bridge", async () => {
  await using absent = new TestBridge();
  const ids = [...OPERATIONS.keys()].filter((id) => /^(excel|office)\.(?!new_|open_)/.test(id));
  const listing = (await absent.cli(["ops"])).stdout;
  await using book = await withWorkbook({}, { name: "Budget.xlsx" }, { args: ["--allow-scripts"] });
  Deno.writeTextFileSync(`${book.bridge.folder}/sales.csv`, "Item,Cost\nRent,1200\n");
  for (const id of ids) {
    assert.ok(listing.includes(`\n${id} `), id);
    const [, example] = /\nExample:\n {2}(.*)/.exec((await absent.cli(["call", id, "--help"])).stdout)!;
    // A PDF needs LibreOffice, which this suite does not; and the examples write to the same cells.
    const command = example.replace(".pdf", ".xlsx");
    // So does a picture, which tests/corpus asks for.
    if (id === "excel.render_range") continue;
    if (id === "excel.workbook_history") await book.excel("set_cell", { cell: "A1", value: 1 });
    const { code, stderr } = await shell(book.bridge, command);
    assert.equal(code, 0, `${command}\n${stderr}`);
    while ((await book.bridge.call("excel.workbook_history", { action: "restore" })).ok);
  }
  assert.equal(await absent.answers(), false);
});

Deno.test("people get tables, in which a document's control characters are inert", async () => {
  await using book = await withWorkbook(sheetOf([["Item", "Cost"], ["Rent\nforged", 1200], ["Food", 35]]), {
    name: "\x1b[2JEvil.xlsx",
  });
  assert.equal(
    (await book.bridge.cli(["call", "excel.read_range", "--range", "A1:B3"])).stdout,
    "address: Sheet1!A1:B3\nvalues:\n  Item              Cost\n  Rent\\u000aforged  1200\n  Food                35\n",
  );
  for (const command of ["documents", "status"]) {
    const { stdout } = await book.bridge.cli([command]);
    assert.ok(stdout.includes("\\u001b[2JEvil.xlsx") && !stdout.includes("\x1b"), stdout);
  }
  assert.equal(
    JSON.parse((await book.bridge.cli(["documents", "--json"])).stdout)[0].name,
    "\x1b[2JEvil.xlsx",
  );
  assert.match((await book.bridge.cli(["log"])).stdout, /cli +excel.read_range +book\w+ +ok +1/);
});

Deno.test("a closed pipe ends the output quietly", async () => {
  await using book = await withWorkbook();
  await book.excel("fill_formula", { range: "A1:A5000", formula: '=REPT("x",100)' });
  const script = "set -o pipefail; office-bridge call excel.read_range --range A:A | head -n 1";
  assert.deepEqual(await shell(book.bridge, script), {
    code: 0,
    stdout: "address: Sheet1!A1:A5000\n",
    stderr: "",
  });
});

Deno.test("a terminal gets progress and bold headings, unless NO_COLOR; a pipe gets neither", async () => {
  await using book = await withWorkbook();
  const read = [
    ...PROGRAM,
    "call",
    "excel.fill_formula",
    "--range",
    "A1:J6000",
    "--formula",
    "=1",
    "--allow-overwrite",
  ];
  const inTerminal = (words: string[], NO_COLOR: string) => {
    const script = Deno.build.os === "darwin"
      ? `/dev/null ${shellCommand(words)}`
      : `-c "${shellCommand(words)}" /dev/null`;
    return shell(book.bridge, `${NO_COLOR ? "" : "unset NO_COLOR;"} script -q ${script}`);
  };
  const coloured = (await inTerminal(read, "")).stdout;
  assert.match(coloured, /excel.fill_formula: \d+%/);
  assert.ok(coloured.includes("\x1b[1maddress:"));
  assert.ok(!(await inTerminal([...PROGRAM, "documents"], "1")).stdout.includes("\x1b[1m"));
  const piped = await shell(book.bridge, `unset NO_COLOR; ${shellCommand(read)}`);
  assert.deepEqual([piped.stderr, piped.stdout.includes("\x1b")], ["", false]);
});

Deno.test("proxy variables do not divert calls", async () => {
  await using bridge = await startBridge();
  let diverted = 0;
  const port = freePort();
  await using _proxy = Deno.serve(
    { hostname: "127.0.0.1", port, onListen() {} },
    () => new Response(String(++diverted)),
  );
  const names = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "ALL_PROXY"];
  const env = {
    ...Object.fromEntries(names.map((name) => [name, `http://127.0.0.1:${port}`])),
    NO_PROXY: "",
    NODE_USE_ENV_PROXY: "1",
  };
  assert.equal((await bridge.cli(["call", "office.list_documents", "--json"], { env })).stdout, "[]\n");
  assert.equal(diverted, 0);
});

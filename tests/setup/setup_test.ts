import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DOMParser } from "@xmldom/xmldom";
import { run } from "../../scripts/bundle.ts";
import { BUNDLE, freePort, PROGRAM, startBridge } from "../support/bridge.ts";
import { attachWorkbook } from "../support/office.ts";
import { until } from "../support/wait.ts";
import { pretendMachine } from "./machine.ts";

const OFFICE = "HKCU\\SOFTWARE\\Microsoft\\Office\\16.0";
const DEVELOPER = `${OFFICE}\\Wef\\Developer`;
const CURSOR = '{\n  "mcpServers": {\n    // mine\n    "other": { "command": "x" }\n  }\n}\n';

type Machine = ReturnType<typeof pretendMachine>;

async function succeeds({ bridge }: Machine, args: string[], env = {}) {
  const { code, stdout, stderr } = await bridge.cli(args, { env });
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

async function failingChecks({ bridge }: Machine, env = {}) {
  const { code, stdout } = await bridge.cli(["doctor", "--json"], { env });
  const failures = JSON.parse(stdout).checks.filter(({ status }) => status === "fail");
  assert.equal(code, failures.length > 0 ? 1 : 0);
  assert.ok(failures.every(({ fix }) => fix));
  return failures.map(({ name }) => name);
}

for (const system of ["windows", "darwin"] as const) {
  Deno.test(`setup, doctor and uninstall with ${system}'s commands stood in for`, async (t) => {
    await using machine = pretendMachine(system);
    const { bridge, user } = machine;
    for (
      const [path, text] of [[".cursor/mcp.json", CURSOR], [".pi/agent/settings.json", "{}"], [
        "Library/Containers/com.microsoft.Word/x",
        "",
      ]]
    ) {
      Deno.mkdirSync(dirname(join(user, path)), { recursive: true });
      Deno.writeTextFileSync(join(user, path), text);
    }
    machine.write({ registry: { [DEVELOPER]: { another: "C:\\another.xml" } } });
    const untouched = machine.snapshot();
    const manifest = join(bridge.home, "manifest.xml");
    const idNow = () => /<Id>(.*?)</.exec(Deno.readTextFileSync(manifest))![1];

    await t.step("a dry run, and a run with nobody to ask, change nothing", async () => {
      const plan = await succeeds(machine, ["setup", "--dry-run"]);
      for (const part of [/trust it/, /Register the add-in/, /log in, if you wish/, /for Pi/, /Cursor/]) {
        assert.match(plan, part);
      }
      assert.doesNotMatch(plan, /VS Code|Claude/);
      assert.equal((await bridge.cli(["setup"])).code, 2);
      assert.deepEqual(await failingChecks(machine), ["port", "token", "certificate", "add-in"]);
      assert.deepEqual([machine.snapshot(), existsSync(bridge.home)], [untouched, false]);
    });

    await t.step("a step that fails is named, and a second run completes it", async () => {
      machine.write({ failing: "-addstore|add-trusted-cert" });
      const { code, stderr } = await bridge.cli(["setup", "--yes"]);
      assert.deepEqual(
        [code, /FAILED {2}Trust the certificate: .*cancelled/.test(stderr)],
        [1, true],
        stderr,
      );
      assert.deepEqual(await failingChecks(machine), ["trust"]);
      machine.write({ failing: undefined });
      await succeeds(machine, ["setup", "--yes"]);
      assert.deepEqual(await failingChecks(machine), []);
    });

    await t.step(
      "the manifest is where Microsoft's tools put one, and a third run changes nothing",
      async () => {
        const done = machine.snapshot();
        const served = await (await bridge.fetch("/manifest.xml")).text();
        if (system === "windows") {
          assert.deepEqual(machine.read().registry[DEVELOPER], {
            another: "C:\\another.xml",
            [idNow()]: manifest,
          });
          assert.equal(Deno.readTextFileSync(manifest), served);
          assert.ok(
            done.values.at(-1)![2].endsWith(`"start" "--port" "${bridge.port}" "--home" "${bridge.home}"`),
          );
        } else {
          for (const app of ["Excel", "Word", "Powerpoint"]) {
            assert.equal(
              done
                .files[
                  join(
                    user,
                    `Library/Containers/com.microsoft.${app}/Data/Documents/wef/${idNow()}.manifest.xml`,
                  )
                ],
              served,
            );
          }
          const plist = new DOMParser().parseFromString(
            done.files[join(user, `Library/LaunchAgents/office-bridge-${bridge.port}.plist`)],
            "text/xml",
          );
          const [program, ...args] = [...plist.getElementsByTagName("array")[0].childNodes].map((
            { textContent },
          ) => textContent!);
          await bridge.cli(["stop"]);
          await run(program, args, { env: { OFFICE_BRIDGE_HOME: "", PI_OFFICE_BRIDGE_PORT: "" } });
          assert.deepEqual(await bridge.data("office.list_documents"), []);
        }
        assert.doesNotMatch(await succeeds(machine, ["setup", "--yes"]), /if you wish/);
        assert.deepEqual(machine.snapshot(), done);
      },
    );

    await t.step("doctor's report holds no name, path or secret", async () => {
      await attachWorkbook(bridge, {}, { name: "Salaries.xlsx" });
      await bridge.data("excel.set_cell", { cell: "A1", value: 1 });
      const report = await succeeds(machine, ["doctor"]) + await succeeds(machine, ["doctor", "--json"]);
      assert.match(report, /1 pane in excel/);
      for (const secret of ["Salaries", "Zoë", "/", bridge.token, bridge.paneKey]) {
        assert.ok(!report.includes(secret), secret);
      }
    });

    await t.step(
      "after a change of port doctor notices, and setup replaces the old registration",
      async () => {
        const [oldId, env] = [idNow(), { PI_OFFICE_BRIDGE_PORT: String(freePort()) }];
        await bridge.cli(["stop"]);
        assert.deepEqual(await failingChecks(machine, env), ["port", "add-in"]);
        machine.write({
          registry: {
            ...machine.read().registry,
            [`${OFFICE}\\Common\\CustomUIValidationCache`]: system === "windows"
              ? { [`${oldId}_en-US`]: "1" }
              : {},
          },
        });
        await succeeds(machine, ["setup", "--yes"], env);
        await bridge.cli(["stop"], { env });
        assert.ok(!JSON.stringify(machine.snapshot()).includes(oldId));
        await succeeds(machine, ["setup", "--yes"]);
      },
    );

    await t.step(
      "uninstall reverses exactly that, even after failing once, and keeps the history unless told",
      async () => {
        machine.write({ failing: "-delstore|delete-certificate" });
        assert.equal((await bridge.cli(["uninstall", "--yes"])).code, 1);
        machine.write({ failing: undefined });
        await succeeds(machine, ["uninstall", "--yes"]);
        assert.deepEqual([machine.snapshot(), await bridge.answers()], [untouched, false]);
        assert.deepEqual([...Deno.readDirSync(bridge.home)].map(({ name }) => name).sort(), [
          "documents.json",
          "history",
        ]);
        await succeeds(machine, ["uninstall", "--yes", "--purge"]);
        assert.equal(existsSync(bridge.home), false);
      },
    );
  });
}

Deno.test("a month before expiry the pane and doctor ask for setup, and the old certificate is served until the new is trusted", async () => {
  await using machine = pretendMachine("windows");
  const { bridge } = machine;
  const setup = ["setup", "--yes", "--no-login", "--no-clients"];
  await succeeds(machine, setup, { DAYS_AHEAD: "-800" });
  const authority = () => Deno.readTextFileSync(join(bridge.home, "certificates", "authority.crt"));
  const old = authority();
  const isServed = async (caCert: string) => {
    using client = Deno.createHttpClient({ caCerts: [caCert] });
    return await fetch(`https://localhost:${bridge.port + 100}/health`, { client }).then((reply) =>
      reply.json()
    ).then(() => true, () => false);
  };
  assert.deepEqual(await failingChecks(machine, { DAYS_AHEAD: "-15" }), []);
  assert.deepEqual(await failingChecks(machine), ["certificate"]);
  const { pane } = await attachWorkbook(bridge);
  const asks = () => /expires in (19|20) days.*office-bridge setup/.test(pane.document.body.textContent);
  await until(asks);

  machine.write({ failing: "-addstore" });
  assert.equal((await bridge.cli(setup)).code, 1);
  await bridge.cli(["stop"]).then(() => bridge.cli(["start"]));
  assert.deepEqual([await isServed(old), Object.keys(machine.read().certificates).length], [true, 1]);

  machine.write({ failing: undefined });
  await succeeds(machine, setup);
  assert.deepEqual([
    await isServed(old),
    await isServed(authority()),
    Object.keys(machine.read().certificates).length,
  ], [false, true, 1]);
  assert.deepEqual(await failingChecks(machine), []);
  await until(async () => await bridge.paneCount() === 1 && !asks());
});

Deno.test("a first plain run points to setup", async () => {
  await using bridge = await startBridge();
  await bridge.cli(["stop"]);
  assert.match(new TextDecoder().decode((await bridge.output!).stdout), /office-bridge setup/);
});

Deno.test("an open pane reloads itself once when the bridge comes back as another build", async () => {
  const folder = await Deno.makeTempDir();
  const bundle = join(folder, "office-bridge.js");
  const source = Deno.readTextFileSync(BUNDLE);
  Deno.writeTextFileSync(bundle, source);
  await using bridge = await startBridge({ program: PROGRAM.with(-1, bundle) });
  bridge.defer(() => Deno.remove(folder, { recursive: true }));
  const { pane } = await attachWorkbook(bridge);
  const [{ id }] = await bridge.data("office.list_documents");
  const upgrade = (text: string) => text.replaceAll(pane.window.OFFICE_BRIDGE_BUILD, "upgraded");
  const loader = gzipSync(upgrade(await (await fetch(`${bridge.url}/taskpane.js`)).text())).toString(
    "base64",
  );
  Deno.writeTextFileSync(bundle, upgrade(source).replace(/(?<="taskpane\.js":")[^"]+/, loader));
  await bridge.restart();
  await until(() =>
    pane.window.OFFICE_BRIDGE_BUILD === "upgraded" && pane.document.querySelector(".connected")
  );
  assert.deepEqual([pane.window.OFFICE_BRIDGE_BUILD, (await bridge.data("office.list_documents"))[0].id], [
    "upgraded",
    id,
  ]);
});

Deno.test("doctor and uninstall remember setup's ports, and uninstall takes back install too", async () => {
  await using machine = pretendMachine("windows");
  const { bridge } = machine;
  const before = machine.snapshot();
  const cli = (...args: string[]) => bridge.cli(args, { env: { PI_OFFICE_BRIDGE_PORT: "" } });
  const httpsPort = freePort();
  const setup = await cli("setup", "--yes", "--port", `${bridge.port}`, "--https-port", `${httpsPort}`);
  assert.equal(setup.code, 0, setup.stderr);
  assert.equal((await bridge.get("/health")).httpsPort, httpsPort);
  assert.match((await cli("doctor")).stdout, new RegExp(`a bridge answers on ${bridge.port}`));
  assert.equal((await cli("install", "pi")).code, 0);
  assert.equal((await cli("uninstall", "--yes")).code, 0);
  assert.deepEqual([await bridge.answers(), machine.snapshot()], [false, before]);
});

Deno.test("on Windows a path cannot name a server", async () => {
  await using machine = pretendMachine("windows");
  await machine.bridge.start();
  const path = "//localhost/share/a.xlsx";
  await machine.bridge.fails("invalid_argument", "excel.open_book", { path }, /drive letter/);
});

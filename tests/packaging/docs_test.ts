// Runs the manual's examples as a reader would: each page in a new account, with blank documents open.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, run } from "../../scripts/bundle.ts";
import { VERSION } from "../../src/protocol/version.ts";
import { blankDocument, blankPresentation, blankWorkbook } from "../sim/mod.ts";
import { PROGRAM } from "../support/bridge.ts";
import { withLauncher } from "../support/launcher.ts";
import { attach } from "../support/office.ts";
import { pause } from "../support/wait.ts";

const PAGES = ["README.md", ...[...Deno.readDirSync(join(ROOT, "docs"))].map(({ name }) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"));
const read = (path: string) => Deno.readTextFileSync(join(ROOT, path));
const TASK = /^(?:\w+=\S+ )*(?:npx -y deno@\S+|deno) task (\S+).*$/gm;

Deno.test("every link in the manual leads to a file and a heading, and every task exists", () => {
  const { tasks } = JSON.parse(read("deno.json"));
  for (const page of PAGES) {
    for (const [, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const headings = [...read(path ? join(page, "..", path) : page).matchAll(/^#+ (.*)/gm)]
        .map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
      assert.ok(!anchor || headings.includes(anchor), `${page}: ${path}#${anchor}`);
    }
    for (const [, task] of read(page).matchAll(/deno(?:@\S+)? task ([\w:]+)/g)) {
      assert.ok(task in tasks, task);
    }
  }
});

// The reference's examples are the catalog's, which name things that a blank document lacks.
for (const page of PAGES.filter((path) => path !== "docs/operations.md")) {
  // The checkout's tasks have tests of their own.
  const examples = [...read(page).matchAll(/^```(sh|ts)\n([^]*?)^```/gm)]
    .map(([, language, code]) => [language, code.replace(TASK, "").trim()]).filter(([, code]) => code);
  if (examples.length === 0) continue;

  Deno.test(`the examples in ${page} run`, async () => {
    await using bridge = await withLauncher(undefined, { home: ".local/share/office-bridge" });
    const { folder } = bridge;
    const program = PROGRAM.map((word) => `'${word}'`).join(" ");
    // `setup` would ask at a terminal.
    const shim = `#!/bin/sh\n[ "$1" = setup ] && set -- "$@" --yes\nexec ${program} "$@"\n`;
    Deno.writeTextFileSync(join(folder, "office-bridge"), shim, { mode: 0o755 });
    const unset = { XDG_CONFIG_HOME: "", XDG_DATA_HOME: "", PI_CODING_AGENT_DIR: "", CLAUDE_CONFIG_DIR: "" };
    const env = { ...bridge.env, ...unset, NO_PROXY: "*", PATH: `${folder}:${Deno.env.get("PATH")}` };
    await attach(bridge, { name: "Budget.xlsx", bytes: blankWorkbook({ sheets: ["Sheet1"] }) });
    await attach(bridge, { name: "Report.docx", bytes: blankDocument() });
    await attach(bridge, { name: "Deck.pptx", bytes: blankPresentation() });

    for (const [language, code] of examples) {
      if (language === "sh") {
        let ended = false;
        const script = code.replaceAll("38617", String(bridge.port));
        const running = run("bash", ["-e", "-c", script], { cwd: folder, env }).finally(() => ended = true);
        while (!ended) {
          await (await bridge.launched() ? bridge.openLaunched() : Promise.race([running, pause(50)]));
        }
        assert.doesNotMatch(await running, /"ok":false/);
      } else if (code.includes('from "office-bridge"')) {
        const tarball = join(ROOT, `dist/office-bridge-${VERSION}.tgz`);
        await run("npm", ["install", "--prefix", ".", tarball], { cwd: folder });
        await run("node", ["--input-type=module", "-e", code], { cwd: folder, env });
      } else {
        const module = `const pageUrl = "${bridge.pageUrl}";\n${code.replaceAll('"./', '"./tests/')}`;
        await run(Deno.execPath(), ["eval", "--ext=ts", module]);
      }
    }
  });
}

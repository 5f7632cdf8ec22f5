import assert from "node:assert/strict";
import { join } from "node:path";
import { run } from "../../scripts/bundle.ts";
import { startBridge } from "../support/bridge.ts";
import { attachScripted, fileNamed } from "../support/scripted_pane.ts";
import { until } from "../support/wait.ts";
import { PI_COMMANDS, scriptModel } from "./pi.ts";

for (const command of PI_COMMANDS) {
  Deno.test(`in Pi's terminal the status line follows panes, and # completes documents (${command})`, async () => {
    await using bridge = await startBridge();
    const model = scriptModel(bridge);
    await bridge.cli(["install", "pi"]);
    const tmux = (...args: string[]) =>
      run("tmux", ["-S", join(bridge.folder, "tmux"), ...args], { cwd: bridge.folder, env: bridge.env });
    await tmux("new-session", "-d", "-x", "120", "-y", "40", `${command} --no-session`);
    bridge.defer(() => tmux("kill-server"));
    const shows = (pattern: RegExp) =>
      until(async () => pattern.test(await tmux("capture-pane", "-p")), `${pattern}`, 40_000)
        .catch(async (error) => assert.fail(`${error.message}\n${await tmux("capture-pane", "-p")}`));
    const type = (text: string) => tmux("send-keys", "-l", text);

    await shows(/Office: no documents/);
    await attachScripted(bridge, "Twin.xlsx");
    await attachScripted(bridge, "Twin.xlsx", { document: { ...fileNamed("Twin.xlsx"), id: "elsewhere" } });
    await attachScripted(bridge, "\x1b[2J\nWipe.docx", { host: "word" });
    await (await attachScripted(bridge, "Sales plan 2031.xlsx")).focus();
    await shows(/Office: Sales plan 2031\.xlsx \+3/);

    await type("compare ");
    await type("#");
    await shows(
      /Sales plan 2031\.xlsx +excel · focused\n.*Twin\.xlsx.*\n.*Twin\.xlsx.*\n.*\\u001b\[2J\\u000aWipe/,
    );
    for (const letter of "sales p") await type(letter);
    await shows(/^(?![^]*Twin)[^]*#sales p[^]*excel · focused/);
    await tmux("send-keys", "Tab");
    await shows(/compare #Sales plan 2031\.xlsx/);
    for (const piece of ["with ", "#", "t", "w"]) await type(piece);
    await shows(/^(?![^]*focused)[^]*#tw[^]*Twin\.xlsx +excel · book/);
    await tmux("send-keys", "Tab");
    await shows(/with #book/);
    await tmux("send-keys", "Enter");
    const [{ id }] = await bridge.data("office.list_documents");
    assert.equal((await until(() => model.turns[0])).prompt, `compare #Sales plan 2031.xlsx with #${id}`);
  });
}

import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { attachAgent } from "../support/scripted_agent.ts";
import { attachScripted } from "../support/scripted_pane.ts";

Deno.test("prompts queue for an agent, and each reply goes only to the pane that asked", async () => {
  await using bridge = await startBridge();
  const [a, b] = [await attachScripted(bridge, "a.xlsx"), await attachScripted(bridge, "b.xlsx")];
  a.send({ type: "user_message", text: "anyone?" });
  assert.equal((await a.next("error")).code, "no_agent");

  const agent = await attachAgent(bridge);
  for (const [pane, text] of [[a, "first"], [b, "second"], [a, "third"]] as const) {
    await pane.tell({ type: "user_message", text, promptId: text === "third" ? "3" : "same id" });
  }
  await b.tell({ type: "stop_prompt", promptId: "3" });
  await a.tell({ type: "stop_prompt", promptId: "3" });
  assert.equal((await a.next("agent_message")).outcome, "stopped");

  for (const name of ["a.xlsx", "b.xlsx"]) {
    const { key, text, ...prompt } = await agent.next("prompt");
    assert.deepEqual([prompt.name, agent.orders], [name, []]);
    await agent.report({ type: "delta", key, text: `re ${text}` }, {
      type: "final",
      key,
      text: `re ${text}`,
      outcome: "done",
    });
  }
  for (const [pane, text] of [[a, "re first"], [b, "re second"]] as const) {
    const replies = [await pane.next("agent_message"), await pane.next("agent_message")];
    assert.deepEqual(replies.map(({ kind, text }) => [kind, text]), [["delta", text], ["final", text]]);
  }
  assert.ok(!JSON.stringify(b.frames).includes("first"));
});

Deno.test("an agent's loss ends its prompts, and a pane's loss stops its own", async () => {
  await using bridge = await startBridge();
  const [a, b] = [await attachScripted(bridge, "a.xlsx"), await attachScripted(bridge, "b.xlsx")];
  const agent = await attachAgent(bridge);
  await a.tell({ type: "user_message", text: "running" });
  await b.tell({ type: "user_message", text: "waiting" });
  await a.close();
  assert.equal((await agent.next("stop")).key, (await agent.next("prompt")).key);
  agent.close();
  const { outcome, error } = await b.next("agent_message");
  assert.deepEqual([outcome, error], ["failed", "Pi disconnected before it finished."]);
});

Deno.test("a turn's calls go to the asking window whatever has the focus, or fail once it has closed", async () => {
  await using bridge = await startBridge();
  const [asking, twin] = [await attachScripted(bridge, "a.xlsx"), await attachScripted(bridge, "a.xlsx")];
  const other = await attachScripted(bridge, "b.xlsx");
  await attachScripted(bridge, "c.docx", { host: "word" });
  const agent = await attachAgent(bridge);
  await asking.tell({ type: "user_message", text: "go" });
  const { asker } = await agent.next("prompt");
  await other.focus();
  const read = (args = {}) => bridge.call("excel.get_cell", { cell: "A1", ...args }, { asker });
  assert.deepEqual([(await read()).data, asking.calls.length, twin.calls.length], ["a.xlsx", 1, 0]);
  assert.equal((await read({ document: "b.xlsx" })).data, "b.xlsx");
  assert.equal(await bridge.data("word.get_capabilities", {}, { asker }), "c.docx");
  await Promise.all([asking.close(), twin.close()]);
  await other.focus();
  assert.match((await read()).error, /^TargetNotFoundError.*the one that the prompt came from/);
});

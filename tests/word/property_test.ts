import assert from "node:assert/strict";
import * as fc from "fast-check";
import { startBridge } from "../support/bridge.ts";
import { bookmark, deleted, field, openWord, p, run, table } from "./support.ts";

const text = (minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(..."aaab  ^é<", "😀"), minLength, maxLength });

/** Markup, and the text that a reader sees of it. */
const piece = (othersChanges: boolean) =>
  fc.tuple(fc.nat(othersChanges ? 7 : 6), text(1, 5)).map(([kind, seen]) =>
    [
      [run(seen), seen],
      [run(seen), seen],
      [run(seen, "<w:b/>"), seen],
      [`<w:proofErr w:type="spellStart"/>${run(seen, "<w:i/>")}`, seen],
      [`<w:hyperlink w:anchor="x">${run(seen)}</w:hyperlink>`, seen],
      [field("REF x", seen), seen],
      [bookmark(`mark${Math.random().toString(36).slice(2)}`, run(seen)), seen],
      [deleted(seen), ""],
    ][kind]
  );

const scenario = (othersChanges: boolean) =>
  fc.record({
    paragraphs: fc.array(fc.tuple(fc.array(piece(othersChanges), { maxLength: 7 }), fc.nat(5)), {
      minLength: 12,
      maxLength: 20,
    }),
    replacements: fc.array(fc.tuple(text(1, 3), text(0, 4)), { minLength: 4, maxLength: 4 }),
    rewrites: fc.array(fc.tuple(fc.nat(3), fc.nat(20), fc.nat(6), text(0, 8)), {
      minLength: 20,
      maxLength: 20,
    }),
  });

Deno.test("however runs are split, edits give the plain string's result and can be taken back", async (t) => {
  await using bridge = await startBridge();

  async function holds({ paragraphs, replacements, rewrites }, tracking: boolean) {
    const inTable = paragraphs.map(([, kind], at) => kind === 0 && paragraphs[at - 1]?.[1] !== 0);
    const body = paragraphs.map(([pieces], at) => {
      const markup = p(...pieces.map(([xml]) => xml));
      return inTable[at] ? table([markup]) : markup;
    }).join("") + p("end");
    const old: string[] = [...paragraphs.map(([pieces]) => pieces.map(([, seen]) => seen).join("")), "end"];
    await using doc = await openWord(bridge, { body, tracking });

    async function gives(op: string, args: object, wanted: string[]) {
      if (wanted.join("\n") === old.join("\n")) return;
      await doc.tries(op, args, async () => {
        assert.deepEqual(await doc.texts(), wanted);
        for (const [action, result] of tracking ? [["reject", old], ["accept", wanted]] : []) {
          await doc.tries(
            "tracked_changes",
            { action },
            async ({ changes }) => assert.deepEqual([changes, await doc.texts()], [[], result]),
          );
        }
      });
    }

    for (const [find, replace] of replacements) {
      await gives(
        "replace_text",
        { find, replace, match_case: true },
        old.map((each) => each.split(find).join(replace)),
      );
    }
    const wanted = old.map((each, at) => {
      const [kind, start, length, put] = at < paragraphs.length ? rewrites[at] : [0];
      if (kind === 1 && !inTable[at] && !inTable[at + 1]) return undefined;
      return kind < 2 ? each : [...each].toSpliced(start, length, put).join("");
    });
    const edits = old.map((expected, at) => ({
      paragraph: at + 1,
      expected,
      ...wanted[at] === undefined ? { delete: true } : { text: wanted[at] },
    }));
    await gives("edit_paragraphs", { edits }, wanted.filter((each) => each !== undefined));
  }

  const options = {
    seed: Number(Deno.env.get("SEED") ?? 6),
    numRuns: Number(Deno.env.get("RUNS") ?? 6),
    endOnFailure: true,
  };
  await t.step(
    "untracked, among other people's deletions",
    () => fc.assert(fc.asyncProperty(scenario(true), (each) => holds(each, false)), options),
  );
  await t.step(
    "tracked: rejecting all gives the old text, accepting all the new",
    () => fc.assert(fc.asyncProperty(scenario(false), (each) => holds(each, true)), options),
  );
});

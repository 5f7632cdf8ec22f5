import type { annotationOperations } from "../../../src/catalog/word/annotations.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { Executors } from "../../runtime/run.ts";
import { changeOnce } from "./support/change.ts";
import { controlsOf, type Filling, fillingsOf, queueFilling } from "./support/controls.ts";
import { defined } from "./support/formatting.ts";
import { oneKindOfBreak, passageAt } from "./support/matches.ts";
import { textIn } from "./support/paragraph.ts";
import { changePassage } from "./support/ranges.ts";
import { allowOnly, invalid, numbered, required, unsupported } from "./support/refusals.ts";
import { proxyOf, readStory, type Story, type WordRun } from "./support/story.ts";
import { typed } from "./support/text_edits.ts";

const ANCHOR = ["find", "paragraph", "occurrence"];

function notesOf(
  { flat, paragraphs }: Story,
  kind: string,
): { number: number; paragraph: number; text: string }[] {
  return paragraphs.flatMap(({ objects, index }) =>
    objects.filter(({ nodeName }) => nodeName === `w:${kind}Reference`)
      .map((mark) => ({ paragraph: index, text: textIn(flat, flat.referenced(mark)).replace(/^ /, "") }))
  ).map((note, at) => ({ number: at + 1, ...note }));
}

function fill(run: WordRun, story: Story, fillings: Filling[]): Promise<Story> {
  const queue = (): void => fillings.forEach(({ element, value }) => queueFilling(story, element, value));
  const verify = (after: Story): void => {
    const now = new Map([...controlsOf(after).values()].map(({ id, value }) => [id, value ?? ""]));
    for (const { control: { id }, value } of fillings) {
      // A control may be set to go once it is filled.
      if (!now.has(id) || oneKindOfBreak(String(value)).trim() === String(now.get(id)).trim()) continue;
      throw new BridgeError("host_operation", `Word did not fill content control ${id} as asked.`);
    }
  };
  const touched = fillings.map(({ control }) => story.paragraphs[control.paragraph - 1]!);
  return changeOnce(run, story, touched, queue, verify);
}

export const annotationExecutors: Executors<typeof annotationOperations, Word.RequestContext> = {
  async footnotes(args, run) {
    const { action, kind } = args;
    allowOnly(args, action, ["kind", ...{ list: [], add: ["text", ...ANCHOR], delete: ["number"] }[action]]);
    if (action !== "list" && !supports("word_notes")) throw unsupported("word_notes");
    let story = await readStory(run);
    if (action === "add") {
      const text = typed(required(args.text, "text"));
      const insert = kind === "footnote" ? "insertFootnote" : "insertEndnote";
      story = await changePassage(run, story, passageAt(story, args), (range) => range[insert](text));
    } else if (action === "delete") {
      const { number, paragraph: index } = numbered(
        notesOf(story, kind),
        required(args.number, "number"),
        kind,
      );
      const paragraph = story.paragraphs[index - 1]!;
      const own = proxyOf(story, paragraph)[`${kind}s`].load("items/type");
      await run.flush();
      const neighbours = notesOf(story, kind).filter((note) => note.paragraph === index);
      if (own.items.length !== neighbours.length) {
        throw invalid(`Paragraph ${index} has a deleted ${kind} too. Accept or reject that change first.`);
      }
      story = await changeOnce(
        run,
        story,
        [paragraph],
        () => own.items[number - neighbours[0]!.number]!.delete(),
      );
    }
    return { notes: notesOf(story, kind) };
  },

  async content_controls(args, run) {
    const { action, tag, title } = args;
    allowOnly(args, action, { list: [], fill: ["values"], add: ["tag", "title", ...ANCHOR] }[action]);
    let story = await readStory(run);
    if (action === "add") {
      required(tag ?? title, "a tag or a title");
      const add = (range: Word.Range) => Object.assign(range.insertContentControl(), defined({ tag, title }));
      story = await changePassage(run, story, passageAt(story, args), add);
    } else if (action === "fill") {
      story = await fill(run, story, fillingsOf(story, required(args.values, "values")));
    }
    return { controls: [...controlsOf(story).values()] };
  },
};

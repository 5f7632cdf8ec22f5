import type { DataOf } from "../../../src/catalog/define.ts";
import type { annotationOperations } from "../../../src/catalog/word/annotations.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { didYouMean, quote } from "../../../src/protocol/text.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { Executors } from "../../runtime/run.ts";
import { changeOnce } from "./support/blocks_snapshot.ts";
import { defined } from "./support/formatting.ts";
import { oneKindOfBreak, passageAt } from "./support/matches.ts";
import { contentOf, textIn } from "./support/paragraph.ts";
import { rangeOf } from "./support/ranges.ts";
import {
  allowOnly,
  controlProxyOf,
  invalid,
  notFound,
  numbered,
  proxyOf,
  readStory,
  required,
  type Story,
  unsupported,
} from "./support/story.ts";
import type { Paragraph } from "./support/structure.ts";
import { typed } from "./support/text_edits.ts";
import { attribute, child, children, descendants, isOn, valueOf } from "./support/xml.ts";

type Control = DataOf<typeof annotationOperations.content_controls>["controls"][number];

const ANCHOR = ["find", "paragraph", "occurrence"];
const CONTROL_TYPES: Record<string, string> = {
  text: "plain_text",
  checkbox: "check_box",
  dropDownList: "drop_down_list",
  comboBox: "combo_box",
  date: "date",
  picture: "picture",
  group: "group",
  docPartObj: "building_block",
  repeatingSection: "repeating_section",
};

function notesOf(
  { flat, paragraphs }: Story,
  kind: string,
): { number: number; paragraph: number; text: string }[] {
  return paragraphs.flatMap(({ objects, index }) =>
    objects.filter(({ nodeName }) => nodeName === `w:${kind}Reference`)
      .map((mark) => ({ paragraph: index, text: textIn(flat, flat.referenced(mark)).replace(/^ /, "") }))
  ).map((note, at) => ({ number: at + 1, ...note }));
}

function controlsOf({ flat, paragraphs }: Story): Control[] {
  const found = new Map<Element, Paragraph>();
  for (const paragraph of paragraphs) {
    const around: Element[] = [];
    for (let node = paragraph.element.parentNode; node; node = node.parentNode) {
      if (node.nodeName === "w:sdt") around.unshift(node as Element);
    }
    for (const control of [...around, ...descendants(paragraph.element, /^w:sdt$/)]) {
      if (!found.has(control)) found.set(control, paragraph);
    }
  }
  return [...found].map(([control, { index }]) => {
    const [properties, content] = [child(control, "w:sdtPr"), child(control, "w:sdtContent")!];
    const type = children(properties).map(({ localName }) => CONTROL_TYPES[localName]).find(Boolean) ??
      "rich_text";
    const ticked = /^(1|true)$/.test(
      attribute(child(properties, "w14:checkbox", "w14:checked"), "w14:val") ?? "",
    );
    const text = descendants(content, /^w:p$/).length > 0
      ? textIn(flat, content)
      : contentOf(flat, content).text;
    return {
      id: Number(valueOf(properties, "w:id")),
      tag: valueOf(properties, "w:tag") ?? "",
      title: valueOf(properties, "w:alias") ?? "",
      type,
      paragraph: index,
      value: type === "check_box" ? ticked : isOn(properties, "w:showingPlcHdr") ? null : text,
      locked: /contentLocked/i.test(valueOf(properties, "w:lock") ?? ""),
    };
  });
}

function fillingsOf(
  controls: Control[],
  values: { name: string; value: string | boolean }[],
): Map<Control, string | boolean> {
  const namesOf = ({ tag, title, id }: Control): string[] => [tag, title, String(id)].filter(Boolean);
  return new Map(values.flatMap(({ name, value }) => {
    const named = controls.filter((control) => namesOf(control).includes(name));
    if (named.length === 0) {
      throw notFound(
        `There is no content control ${quote(name)}.${didYouMean(name, controls.flatMap(namesOf))}`,
      );
    }
    return named.map((control) => {
      const { type, locked } = control;
      if (locked || !/text|box|date/.test(type)) {
        throw invalid(`${quote(name)} is ${locked ? "locked" : `a ${type}`}, so the user has to fill it.`);
      }
      if ((type === "check_box") !== (typeof value === "boolean")) {
        throw invalid(`${quote(name)} takes ${type === "check_box" ? "true or false" : "text"}.`);
      }
      if (type === "check_box" && !supports("word_checkboxes")) throw unsupported("word_checkboxes");
      if (type !== "rich_text" && !supports("word_plain_controls")) throw unsupported("word_plain_controls");
      return [control, value] as const;
    });
  }));
}

export const annotationExecutors: Executors<typeof annotationOperations, Word.RequestContext> = {
  async footnotes(args, run) {
    const { action, kind } = args;
    allowOnly(args, action, ["kind", ...{ list: [], add: ["text", ...ANCHOR], delete: ["number"] }[action]]);
    if (action !== "list" && !supports("word_notes")) throw unsupported("word_notes");
    let story = await readStory(run);
    if (action === "add") {
      const text = typed(required(args.text, "text"));
      const passage = passageAt(story, args);
      const range = await rangeOf(run, story, passage);
      story = await changeOnce(
        run,
        story,
        [passage.paragraph],
        () => range()[kind === "footnote" ? "insertFootnote" : "insertEndnote"](text),
      );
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
      const passage = passageAt(story, args);
      const range = await rangeOf(run, story, passage);
      story = await changeOnce(
        run,
        story,
        [passage.paragraph],
        () => Object.assign(range().insertContentControl(), defined({ tag, title })),
      );
    } else if (action === "fill") {
      const fillings = [...fillingsOf(controlsOf(story), required(args.values, "values"))];
      const { paragraphs } = story;
      const fill = (): void => {
        for (const [{ id }, value] of fillings) {
          if (typeof value === "boolean") controlProxyOf(story, id).checkboxContentControl.isChecked = value;
          else controlProxyOf(story, id).insertText(typed(value), "Replace");
        }
      };
      story = await changeOnce(
        run,
        story,
        fillings.map(([{ paragraph }]) => paragraphs[paragraph - 1]!),
        fill,
        (after) => {
          const now = new Map(controlsOf(after).map(({ id, value }) => [id, value ?? ""]));
          // A control may be set to go once it is filled.
          const wrong = fillings.find(([{ id }, value]) =>
            now.has(id) && oneKindOfBreak(String(value)).trim() !== String(now.get(id)).trim()
          );
          if (wrong) {
            throw new BridgeError(
              "host_operation",
              `Word did not fill content control ${wrong[0].id} as asked.`,
            );
          }
        },
      );
    }
    return { controls: controlsOf(story) };
  },
};

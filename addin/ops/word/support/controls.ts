import type { CapabilityName } from "../../../../src/catalog/capabilities.ts";
import type { DataOf } from "../../../../src/catalog/define.ts";
import type { annotationOperations } from "../../../../src/catalog/word/annotations.ts";
import { didYouMean, quote } from "../../../../src/protocol/text.ts";
import { supports } from "../../../runtime/capabilities.ts";
import { FlatPackage } from "./flat_package.ts";
import { contentOf, textIn } from "./paragraph.ts";
import { invalid, notFound, unsupported } from "./refusals.ts";
import type { Story } from "./story.ts";
import { type Paragraph, structureOf } from "./structure.ts";
import { typed } from "./text_edits.ts";
import { ancestors, attribute, child, children, descendants, isOn, valueOf } from "./xml.ts";

export type Control = DataOf<typeof annotationOperations.content_controls>["controls"][number];

interface Kind {
  type: string;
  inWord: `${Word.ContentControlType}`;
  /** What filling it takes; unset where only the user can. */
  fillNeeds?: CapabilityName;
}

const RICH_TEXT: Kind = { type: "rich_text", inWord: "RichText", fillNeeds: "word_text" };

/** By the element that marks them. The sets are those of `ContentControlOptions` in the typings. */
const KINDS: Record<string, Kind> = {
  text: { type: "plain_text", inWord: "PlainText", fillNeeds: "word_plain_controls" },
  checkbox: { type: "check_box", inWord: "CheckBox", fillNeeds: "word_checkboxes" },
  comboBox: { type: "combo_box", inWord: "ComboBox", fillNeeds: "word_combo_boxes" },
  date: { type: "date", inWord: "DatePicker", fillNeeds: "word_date_controls" },
  dropDownList: { type: "drop_down_list", inWord: "DropDownList" },
  picture: { type: "picture", inWord: "Picture" },
  group: { type: "group", inWord: "Group" },
  docPartObj: { type: "building_block", inWord: "BuildingBlockGallery" },
  docPartList: { type: "building_block", inWord: "BuildingBlockGallery" },
  repeatingSection: { type: "repeating_section", inWord: "RepeatingSection" },
};

function kindOf(element: Element): Kind {
  return children(child(element, "w:sdtPr")).map(({ localName }) => KINDS[localName]).find(Boolean) ??
    RICH_TEXT;
}

function idOf(element: Element): number {
  return Number(valueOf(element, "w:sdtPr", "w:id") ?? 0);
}

/** `contentControls` has only rich text; the other kinds are asked for by name. */
export function controlProxyOf({ body }: Story, element: Element): Word.ContentControl {
  const kind = kindOf(element);
  const types = [kind.inWord as Word.ContentControlType];
  return (kind === RICH_TEXT ? body.contentControls : body.getContentControls({ types })).getById(
    idOf(element),
  );
}

/** Each control by its element, in document order. */
export function controlsOf({ flat, paragraphs }: Pick<Story, "flat" | "paragraphs">): Map<Element, Control> {
  const found = new Map<Element, Paragraph>();
  for (const paragraph of paragraphs) {
    const around = ancestors(paragraph.element, "w:sdt").reverse();
    for (const element of [...around, ...descendants(paragraph.element, /^w:sdt$/)]) {
      if (!found.has(element)) found.set(element, paragraph);
    }
  }
  return new Map([...found].map(([element, { index }]) => {
    const [properties, content] = [child(element, "w:sdtPr"), child(element, "w:sdtContent")!];
    const { type } = kindOf(element);
    const ticked = /^(1|true)$/.test(
      attribute(child(properties, "w14:checkbox", "w14:checked"), "w14:val") ?? "",
    );
    const text = descendants(content, /^w:p$/).length > 0
      ? textIn(flat, content)
      : contentOf(flat, content).text;
    return [element, {
      id: idOf(element),
      tag: valueOf(properties, "w:tag") ?? "",
      title: valueOf(properties, "w:alias") ?? "",
      type,
      paragraph: index,
      value: type === "check_box" ? ticked : isOn(properties, "w:showingPlcHdr") ? null : text,
      locked: /contentLocked/i.test(valueOf(properties, "w:lock") ?? ""),
    }];
  }));
}

export function queueFilling(story: Story, element: Element, value: string | boolean): void {
  const proxy = controlProxyOf(story, element);
  if (typeof value === "boolean") proxy.checkboxContentControl.isChecked = value;
  else proxy.insertText(typed(value), "Replace");
}

/**
 * A control that is bound to data shows that data, whatever inserted markup says (ECMA-376, dataBinding). So
 * before stored markup can come back, its values have to be typed into the controls that are there.
 */
export function refillBound(story: Story, stored: string[]): void {
  const bound = stored.filter((ooxml) => ooxml.includes(":dataBinding"));
  const present = new Map(
    [...bound.length > 0 ? controlsOf(story) : []].map((entry) => [entry[1].id, entry]),
  );
  for (const flat of bound.map((ooxml) => new FlatPackage(ooxml))) {
    for (const [old, { id, value }] of controlsOf({ flat, ...structureOf(flat, flat.blocks) })) {
      const [element, now] = present.get(id) ?? [];
      const isBound = child(old, "w:sdtPr", "w:dataBinding") !== undefined;
      if (isBound && element && now!.value !== value) queueFilling(story, element, value ?? "");
    }
  }
}

export interface Filling {
  element: Element;
  control: Control;
  value: string | boolean;
}

function assertFillable(name: string, { element, control: { type, locked }, value }: Filling): void {
  const { fillNeeds } = kindOf(element);
  const obstacle = locked ? "is locked" : !fillNeeds
    ? `is a ${type}`
    // OfficeDev/office-js#2945
    : ancestors(element, "w:txbxContent").length > 0
    ? "is in a text box"
    : descendants(element, /^w:(sdt|tc)$/).length > (child(element, "w:sdtContent", "w:tc") ? 1 : 0)
    ? "holds a table or other controls"
    : undefined;
  if (obstacle) throw invalid(`${quote(name)} ${obstacle}, so the user has to fill it.`);
  if ((type === "check_box") !== (typeof value === "boolean")) {
    throw invalid(`${quote(name)} takes ${type === "check_box" ? "true or false" : "text"}.`);
  }
  if (!supports(fillNeeds!)) throw unsupported(fillNeeds!);
}

export function fillingsOf(story: Story, values: { name: string; value: string | boolean }[]): Filling[] {
  const controls = [...controlsOf(story)];
  const namesOf = ({ tag, title, id }: Control): string[] => [tag, title, String(id)].filter(Boolean);
  const fillings = new Map<Element, Filling>();
  for (const { name, value } of values) {
    const named = controls.filter(([, control]) => namesOf(control).includes(name));
    if (named.length === 0) {
      const names = controls.flatMap(([, control]) => namesOf(control));
      throw notFound(`There is no content control ${quote(name)}.${didYouMean(name, names)}`);
    }
    for (const [element, control] of named) {
      assertFillable(name, { element, control, value });
      fillings.set(element, { element, control, value });
    }
  }
  return [...fillings.values()];
}

import { addChild, attribute, child, children, type Element, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { Place } from "../formula/references.ts";
import { overlaps } from "../model/area.ts";
import type { Properties } from "../model/cell_format.ts";
import { assertAllowed } from "../model/editing.ts";
import { interpret } from "../model/input.ts";
import { areasOf, drop, section, setAreas, setAttributes, tidyList, without } from "../model/sections.ts";
import { capitalized, uncapitalized } from "./host_object.ts";

const KINDS = ["wholeNumber", "decimal", "list", "date", "time", "textLength", "custom"];

export class DataValidation extends HostObject {
  constructor(private readonly place: Place) {
    super();
  }

  private get touching(): Element[] {
    const { sheet, area } = this.place;
    return children(child(sheet.root, "dataValidations")).filter((each) =>
      areasOf(each).some((part) => overlaps(part, area))
    );
  }

  /** The one rule that covers the whole range. */
  private get sole(): Element | undefined {
    const [element, another] = this.touching;
    const uncovered = element &&
      areasOf(element).reduce((rest, part) => rest.flatMap((each) => without(each, part)), [this.place.area]);
    return !another && uncovered?.length === 0 ? element : undefined;
  }

  /** Several rules are Inconsistent, and a rule on only some cells is MixedCriteria (the typings). */
  get type(): string {
    if (!this.sole) return ["None", "MixedCriteria"][this.touching.length] ?? "Inconsistent";
    return capitalized((attribute(this.sole, "type") ?? "none").replace("whole", "wholeNumber"));
  }

  /** Assumed: the kinds that are not in use are there, as null. Operands come back as formulas (the typings). */
  get rule(): Properties {
    const [kind, element] = [uncapitalized(this.type), this.sole];
    const [formula1, formula2] = ["formula1", "formula2"].map((name) => {
      const text = child(element, name)?.textContent ?? null;
      return text === null ? text : /^"(.*)"$/s.exec(text)?.[1]?.replaceAll('""', '"') ?? `=${text}`;
    });
    const operator = capitalized(attribute(element, "operator") ?? "between").replace(/Equal$/, "EqualTo");
    const details = kind === "list"
      ? { inCellDropDown: !isTrue(attribute(element, "showDropDown")), source: formula1 }
      : kind === "custom"
      ? { formula: formula1 }
      : { operator, formula1, formula2 };
    return Object.fromEntries(KINDS.map((each) => [each, each === kind ? details : null]));
  }

  set rule(rule: Properties) {
    const [kind, another] = Object.keys(rule);
    if (!kind || another || !KINDS.includes(kind)) throw invalidArgument();
    const { operator, source, formula, formula1 = source ?? formula, formula2, inCellDropDown } = rule[kind];
    const element = this.edit({
      type: kind.replace("Number", ""),
      operator: operator && uncapitalized(operator).replace(/To$/, ""),
      showDropDown: inCellDropDown === false || undefined,
    });
    children(element).forEach(drop);
    for (
      const [index, operand] of [formula1, formula2].filter((each) => each !== undefined).map(String)
        .entries()
    ) {
      addChild(element, `formula${index + 1}`).textContent = operand.startsWith("=")
        ? operand.slice(1)
        : kind === "list"
        ? `"${operand.replaceAll('"', '""')}"`
        : String(interpret(operand.replace("T", " "), "General", this.place.sheet.book.dateOffset).value);
    }
  }

  get ignoreBlanks(): boolean {
    return !this.sole || isTrue(attribute(this.sole, "allowBlank"));
  }

  set ignoreBlanks(allowBlank: boolean) {
    this.edit({ allowBlank });
  }

  get prompt(): Properties {
    return {
      showPrompt: isTrue(this.text("showInputMessage")),
      title: this.text("promptTitle"),
      message: this.text("prompt"),
    };
  }

  set prompt({ showPrompt, title, message }: Properties) {
    this.edit({
      showInputMessage: showPrompt,
      promptTitle: title || undefined,
      prompt: message || undefined,
    });
  }

  get errorAlert(): Properties {
    const style = capitalized(this.text("errorStyle") || "stop");
    return {
      showAlert: isTrue(this.text("showErrorMessage")),
      style,
      title: this.text("errorTitle"),
      message: this.text("error"),
    };
  }

  set errorAlert({ showAlert, style, title, message }: Properties) {
    this.edit({
      showErrorMessage: showAlert,
      errorStyle: uncapitalized(style),
      errorTitle: title || undefined,
      error: message || undefined,
    });
  }

  clear(): void {
    const { sheet, area } = this.place;
    assertAllowed(sheet);
    for (const element of this.touching) {
      setAreas(
        element,
        areasOf(element).flatMap((part) => without(part, area)),
      );
    }
    tidyList(section(sheet, "dataValidations"));
  }

  private text(name: string): string {
    return attribute(this.sole, name) ?? "";
  }

  /** The range gets a rule of its own, which starts as the one it had. */
  private edit(attributes: Parameters<typeof setAttributes>[1]): Element {
    const copy = this.sole?.cloneNode(true) as Element | undefined;
    this.clear();
    const list = section(this.place.sheet, "dataValidations");
    const element = copy
      ? list.appendChild(copy) as Element
      : addChild(list, "dataValidation", { allowBlank: 1, showErrorMessage: 1 });
    setAreas(element, [this.place.area]);
    tidyList(list);
    return setAttributes(element, attributes);
  }
}

import { HostError, notImplemented } from "../../protocol/errors.ts";
import type { WordFile } from "./file.ts";
import { attribute, children, type Element, fromXml, val } from "./wml.ts";

/** This simulator's convention: a heading's name in Word's language is its id, such as "Titolo 1" for Titolo1. */
export function localName(style: Element): string {
  const name = val(style, "name") ?? "";
  return /^heading \d$/.test(name) ? attribute(style, "w:styleId")!.replace(/\d$/, " $&") : name;
}

export function stylesOf(file: WordFile): Element[] {
  return children(file.side("styles"), "style");
}

/** `style` takes only names in Word's language (the typings). */
export function styleNamed(file: WordFile, name: string): string {
  const style = stylesOf(file).find((each) => localName(each).toLowerCase() === name.toLowerCase());
  if (style) return attribute(style, "w:styleId")!;
  throw new HostError("InvalidArgument", `There is no style named ${name}.`);
}

/** Word's definitions of its built-in styles are not known here, so one that is added has only its role. */
export function builtInStyle(file: WordFile, builtIn: string): string {
  const name = builtIn.replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");
  const resident = stylesOf(file).find((each) => val(each, "name")?.toLowerCase() === name.toLowerCase());
  if (resident) return attribute(resident, "w:styleId")!;
  if (
    !/^(Normal|Heading\d|Toc\d|Title|Subtitle|Quote|Caption|NoSpacing|ListParagraph|Header|Footer|Hyperlink)$/
      .test(builtIn)
  ) {
    throw notImplemented(`the style ${builtIn}`);
  }
  const level = /^Heading(\d)/.exec(builtIn)?.[1];
  const role = level
    ? `<w:pPr><w:outlineLvl w:val="${Number(level) - 1}"/></w:pPr>`
    : builtIn === "Hyperlink"
    ? '<w:rPr><w:u w:val="single"/></w:rPr>'
    : "";
  const styles = file.editSide("styles");
  styles.appendChild(fromXml(
    styles,
    `<w:style w:type="${builtIn === "Hyperlink" ? "character" : "paragraph"}" w:styleId="${builtIn}">` +
      `<w:name w:val="${level ? name.toLowerCase() : name}"/>${role}</w:style>`,
  ));
  return builtIn;
}

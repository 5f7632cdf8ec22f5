import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { WordFile } from "../model/file.ts";
import { type Restyle, restyleText } from "../model/formatting.ts";
import type { Span } from "../model/text.ts";
import { assign, child, ensure, remove } from "../model/wml.ts";

const HIGHLIGHTS = {
  FFFF00: "yellow",
  "00FF00": "green",
  "00FFFF": "cyan",
  FF00FF: "magenta",
  "0000FF": "blue",
  FF0000: "red",
  C0C0C0: "lightGray",
};

export function hex(color: string): string {
  if (!/^#[\da-f]{6}$/i.test(color)) throw notImplemented(`the colour ${color}`);
  return color.slice(1).toUpperCase();
}

export function oneOf<Value>(choices: Record<string, Value>, choice: string): Value {
  if (!Object.hasOwn(choices, choice)) throw invalidArgument();
  return choices[choice];
}

/** Reading formatting would need all of Word's inheritance, so this only writes. */
export class Font extends HostObject {
  constructor(private readonly file: WordFile, private readonly span: () => Span) {
    super();
  }

  private put(name: string, values?: Record<string, string | number>): void {
    restyleText(this.file, this.span(), (properties) => {
      remove(child(properties, name));
      if (values) assign(ensure(properties, name), values);
    });
  }

  set bold(on: boolean) {
    this.put("b", { val: Number(on) });
  }

  set italic(on: boolean) {
    this.put("i", { val: Number(on) });
  }

  set strikeThrough(on: boolean) {
    this.put("strike", { val: Number(on) });
  }

  set underline(type: string) {
    this.put("u", { val: oneOf({ Single: "single", Double: "double", None: "none" }, type) });
  }

  set size(points: number) {
    this.put("sz", { val: Math.round(points * 2) });
  }

  set name(name: string) {
    this.put("rFonts", { ascii: name, hAnsi: name });
  }

  set color(color: string) {
    this.put("color", { val: hex(color) });
  }

  set highlightColor(color: string | null) {
    this.put("highlight", color === null ? undefined : { val: oneOf(HIGHLIGHTS, hex(color)) });
  }
}

export class ShadingUniversal extends HostObject {
  /** `restyle` reaches a range's runs, or a paragraph's own properties (the typings). */
  constructor(private readonly restyle: (change: Restyle) => void) {
    super();
  }

  set backgroundPatternColor(color: string) {
    this.restyle((properties) => {
      remove(child(properties, "shd"));
      assign(ensure(properties, "shd"), { val: "clear", color: "auto", fill: hex(color) });
    });
  }
}

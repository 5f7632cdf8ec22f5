import { addChild, attribute, child, children, type Element, isTrue } from "../../ooxml/xml.ts";
import { invalidArgument, notImplemented } from "../../protocol/errors.ts";
import type { HostObject } from "../../protocol/host_object.ts";
import { isWellFormed } from "../formula/entry.ts";
import { fromStoredForm, toStoredForm } from "../formula/stored_form.ts";
import { cellAddress } from "../model/area.ts";
import { changeFont, intern, type Properties, readBorder, readFont } from "../model/cell_format.ts";
import { readColor, storedColor } from "../model/colors.ts";
import { areasOf, drop, ensureChild, setAttributes } from "../model/sections.ts";
import type { Sheet } from "../model/sheet.ts";
import { accessors, capitalized, hostObject, keyOf, uncapitalized } from "./host_object.ts";

const TYPES: Record<string, string> = {
  Custom: "expression",
  CellValue: "cellIs",
  TopBottom: "top10",
  DataBar: "dataBar",
  ColorScale: "colorScale",
  IconSet: "iconSet",
};
/** The stored type, and its formula for a cell and a quoted text. */
const TEXT_RULES: Record<string, [string, (cell: string, text: string) => string]> = {
  Contains: ["containsText", (cell, text) => `NOT(ISERROR(SEARCH(${text},${cell})))`],
  NotContains: ["notContainsText", (cell, text) => `ISERROR(SEARCH(${text},${cell}))`],
  BeginsWith: ["beginsWith", (cell, text) => `LEFT(${cell},LEN(${text}))=${text}`],
  EndsWith: ["endsWith", (cell, text) => `RIGHT(${cell},LEN(${text}))=${text}`],
};
/** The stored type, and its formula with @ for the cell. */
const PRESETS: Record<string, string[]> = {
  DuplicateValues: ["duplicateValues"],
  UniqueValues: ["uniqueValues"],
  AboveAverage: ["aboveAverage"],
  BelowAverage: ["aboveAverage"],
  Blanks: ["containsBlanks", "LEN(TRIM(@))=0"],
  NonBlanks: ["notContainsBlanks", "LEN(TRIM(@))>0"],
  Errors: ["containsErrors", "ISERROR(@)"],
  NonErrors: ["notContainsErrors", "NOT(ISERROR(@))"],
};
const BOUNDS = {
  LowestValue: "min",
  HighestValue: "max",
  Number: "num",
  Percent: "percent",
  Percentile: "percentile",
  Formula: "formula",
};
const COUNTS = { Three: "3", Four: "4", Five: "5" };
const STYLE_ORDER = ["dxfs", "tableStyles", "colors", "extLst"];
const DXF_ORDER = ["font", "numFmt", "fill", "alignment", "border"];

const textOperator = (rule: Element) =>
  Object.keys(TEXT_RULES).find((key) => TEXT_RULES[key]![0] === attribute(rule, "type"));

export function typeOfRule(rule: Element): string {
  return keyOf(TYPES, attribute(rule, "type")) ?? (textOperator(rule) ? "ContainsText" : "PresetCriteria");
}

export function startRule(rule: Element, type: string): void {
  rule.setAttribute("type", TYPES[type] ?? (type === "ContainsText" ? "containsText" : "duplicateValues"));
  if (!/DataBar|ColorScale|IconSet/.test(type)) return;
  const body = addChild(rule, TYPES[type]!);
  if (type === "IconSet") return spreadIcons(body, 3);
  for (const type of ["min", "max"]) addChild(body, "cfvo", { type });
  for (const color of type === "DataBar" ? ["638EC6"] : ["FFFFFF", "638EC6"]) {
    addChild(body, "color", storedColor(color));
  }
}

function spreadIcons(body: Element, count: number): void {
  children(body).forEach(drop);
  for (let index = 0; index < count; index++) {
    addChild(body, "cfvo", { type: "percent", val: Math.round(100 * index / count) });
  }
}

function readBound(bound: Element | undefined): Properties {
  return { type: keyOf(BOUNDS, attribute(bound, "type")), formula: attribute(bound, "val") ?? null };
}

function writeBound(bound: Element, { type, formula }: Properties): Element {
  if (!(type in BOUNDS)) throw notImplemented(`a bound of type ${type}`);
  return setAttributes(bound, { type: BOUNDS[type as "Number"], val: formula?.replace(/^=/, "") });
}

/** Members whose value needs an extension list to be anything else. */
function fixed(values: Properties): object {
  return accessors(Object.keys(values), (name) => values[name], (name, value) => {
    if (value !== values[name]) throw notImplemented(`changing ${name}`);
  });
}

/** Assumed: what a rule does not set reads as null. */
function lookOf({ book }: Sheet, rule: Element): HostObject {
  const dxf = () =>
    children(child(book.contents.xml(book.styles.path), "dxfs"))[Number(attribute(rule, "dxfId") ?? -1)];
  const change = (part: string, edit: (element: Element) => void) => {
    const list = ensureChild(book.contents.edit(book.styles.path), "dxfs", STYLE_ORDER);
    const copy = (dxf()?.cloneNode(true) ?? list.removeChild(addChild(list, "dxf"))) as Element;
    edit(ensureChild(copy, part, DXF_ORDER));
    rule.setAttribute("dxfId", String(intern(list, copy)));
  };
  // A border that the rule leaves alone reads as None (OfficeDev/office-js#5679), and black as in #2349.
  const border = (side: string) => {
    const edge = child(child(dxf(), "border"), side);
    return hostObject(
      "ConditionalRangeBorder",
      accessors(["style", "color"], (name) => readBorder(book, edge)[name], () => {
        throw notImplemented("drawing a rule's border");
      }),
    );
  };
  return hostObject(
    "ConditionalRangeFormat",
    fixed({ numberFormat: attribute(child(dxf(), "numFmt"), "formatCode") ?? null }),
    {
      font: hostObject(
        "ConditionalRangeFont",
        accessors(
          ["bold", "italic", "underline", "strikethrough", "color"],
          (name) => readFont(book, child(dxf(), "font"))[name],
          (name, value) => change("font", (font) => changeFont(font, { [name]: value })),
        ),
      ),
      fill: hostObject(
        "ConditionalRangeFill",
        accessors(
          ["color"],
          () => readColor(book, child(child(child(dxf(), "fill"), "patternFill"), "bgColor")) ?? null,
          (_, color) =>
            change("fill", (fill) => {
              children(fill).forEach(drop);
              addChild(addChild(fill, "patternFill"), "bgColor", storedColor(color));
            }),
        ),
      ),
      get borders() {
        return hostObject(
          "ConditionalRangeBorderCollection",
          accessors(["top", "bottom", "left", "right"], border, () => {}),
        );
      },
    },
  );
}

/** The member of `ConditionalFormat` that holds a rule's details, and those. */
export function detailsOf(sheet: Sheet, rule: Element): [string, HostObject] {
  const type = typeOfRule(rule);
  const body = children(rule)[0]!;
  const flag = (name: string) => isTrue(attribute(rule, name));
  const formulas = () =>
    children(rule, "formula").map(({ textContent }) => `=${fromStoredForm(textContent ?? "")}`);
  const store = (attributes: Parameters<typeof setAttributes>[1], ...given: (string | undefined)[]) => {
    const texts = given.filter((each) => each !== undefined).map((each) => each.replace(/^=/, ""));
    if (!texts.every(isWellFormed)) throw invalidArgument();
    children(setAttributes(rule, attributes)).forEach(drop);
    for (const text of texts) addChild(rule, "formula").textContent = toStoredForm(text);
  };
  const firstCell = () =>
    areasOf(rule.parentNode as Element).map(({ top, left }) => cellAddress(top, left))[0]!;
  const ruled = (
    member: string,
    apiClass: string,
    get: () => unknown,
    set: (value: Properties) => void,
  ): [string, HostObject] => [
    member,
    hostObject(
      `${apiClass}ConditionalFormat`,
      accessors<Properties>(["rule"], get, (_, value) => set(value)),
      { format: lookOf(sheet, rule) },
    ),
  ];

  switch (type) {
    case "Custom": {
      const details = hostObject(
        "ConditionalFormatRule",
        accessors<string>(["formula"], () => formulas()[0], (_, text) => store({}, text)),
      );
      return ruled("custom", type, () => details, () => {});
    }
    case "CellValue":
      return ruled(
        "cellValue",
        type,
        () => ({
          operator: capitalized(attribute(rule, "operator") ?? "").replace(/^(Not)?Equal$/, "$&To"),
          formula1: formulas()[0],
          formula2: formulas()[1] ?? null,
        }),
        ({ operator, formula1, formula2 }) =>
          store({ operator: uncapitalized(operator).replace(/To$/, "") }, formula1, formula2),
      );
    case "ContainsText":
      return ruled(
        "textComparison",
        "Text",
        () => ({ operator: textOperator(rule), text: attribute(rule, "text") }),
        ({ operator, text }) => {
          const [type, formula] = TEXT_RULES[operator]!;
          store(
            { type, text, operator: type.replace("notContainsText", "notContains") },
            formula(firstCell(), `"${text.replaceAll('"', '""')}"`),
          );
        },
      );
    case "TopBottom":
      return ruled(
        "topBottom",
        type,
        () => ({
          rank: Number(attribute(rule, "rank")),
          type: (flag("bottom") ? "Bottom" : "Top") + (flag("percent") ? "Percent" : "Items"),
        }),
        ({ rank, type }) =>
          store({ rank, bottom: type.startsWith("Bottom"), percent: type.endsWith("Percent") }),
      );
    case "PresetCriteria":
      return ruled("preset", type, () => {
        const criterion = Object.keys(PRESETS).find((key) => PRESETS[key]![0] === attribute(rule, "type"));
        if (!criterion || rule.hasAttribute("stdDev") || flag("equalAverage")) {
          throw notImplemented("this preset");
        }
        return { criterion: attribute(rule, "aboveAverage") === "0" ? "BelowAverage" : criterion };
      }, ({ criterion }) => {
        const [type, formula] = PRESETS[criterion] ?? [];
        if (!type) throw notImplemented(`the preset ${criterion}`);
        store(
          { type, aboveAverage: criterion === "BelowAverage" ? false : undefined },
          formula?.replace("@", firstCell()),
        );
      });
    case "ColorScale":
      return [
        "colorScale",
        hostObject(
          "ColorScaleConditionalFormat",
          accessors<Properties>(["criteria"], () => {
            const stops = children(body, "cfvo").map((bound, index) => ({
              ...readBound(bound),
              color: readColor(sheet.book, children(body, "color")[index]),
            }));
            return { minimum: stops[0], midpoint: stops.length > 2 ? stops[1] : null, maximum: stops.at(-1) };
          }, (_, { minimum, midpoint, maximum }) => {
            const stops = [minimum, midpoint, maximum].filter(Boolean);
            children(body).forEach(drop);
            for (const stop of stops) writeBound(addChild(body, "cfvo"), stop);
            for (const { color } of stops) addChild(body, "color", storedColor(color));
          }),
        ),
      ];
    case "IconSet":
      return [
        "iconSet",
        hostObject(
          "IconSetConditionalFormat",
          {
            get style() {
              return (attribute(body, "iconSet") ?? "3TrafficLights1").replace(
                /^\d/,
                (digit) => keyOf(COUNTS, digit)!,
              );
            },
            set style(style: string) {
              if (/Stars|Triangles|Boxes/.test(style)) throw notImplemented(`the icon set ${style}`);
              body.setAttribute(
                "iconSet",
                style.replace(/^(Three|Four|Five)/, (word) => COUNTS[word as "Four"]),
              );
              spreadIcons(body, Number(attribute(body, "iconSet")![0]));
            },
            get criteria() {
              return children(body).map((bound) => ({
                ...readBound(bound),
                operator: attribute(bound, "gte") === "0" ? "GreaterThan" : "GreaterThanOrEqual",
              }));
            },
            set criteria(criteria: Properties[]) {
              criteria.forEach((each, index) =>
                setAttributes(writeBound(children(body)[index]!, each), {
                  gte: each.operator !== "GreaterThan",
                })
              );
            },
          },
          fixed({
            reverseIconOrder: isTrue(attribute(body, "reverse")),
            showIconOnly: attribute(body, "showValue") === "0",
          }),
        ),
      ];
    default: {
      const bound = (name: string) => children(body, "cfvo")[Number(name.startsWith("upper"))]!;
      const fill = accessors(["fillColor"], () => readColor(sheet.book, child(body, "color")), (_, color) => {
        drop(child(body, "color"));
        addChild(body, "color", storedColor(color));
      });
      return [
        "dataBar",
        hostObject(
          "DataBarConditionalFormat",
          accessors<Properties>(
            ["lowerBoundRule", "upperBoundRule"],
            (name) => readBound(bound(name)),
            (name, value) => writeBound(bound(name), value),
          ),
          fixed({
            showDataBarOnly: attribute(body, "showValue") === "0",
            barDirection: "Context",
            axisFormat: "None",
          }),
          {
            positiveFormat: hostObject(
              "ConditionalDataBarPositiveFormat",
              fill,
              fixed({ borderColor: "", gradientFill: true }),
            ),
            negativeFormat: hostObject("ConditionalDataBarNegativeFormat", fixed({ fillColor: "" })),
          },
        ),
      ];
    }
  }
}

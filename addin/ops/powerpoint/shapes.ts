import type { ArgsOf } from "../../../src/catalog/define.ts";
import {
  type Formatting,
  formatting,
  frame,
  type ShapeData,
  textFormatting,
} from "../../../src/catalog/powerpoint/fields.ts";
import type { shapeOperations } from "../../../src/catalog/powerpoint/shapes.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { didYouMean, quote } from "../../../src/protocol/text.ts";
import type { Executors } from "../../runtime/run.ts";
import { aligned, distributed } from "./support/alignment.ts";
import { editSlides } from "./support/changes.ts";
import { rgb } from "./support/colours.ts";
import { type DeckRun, isOnTheWeb, openSlide, peekSlide, proxyOf, type Slide } from "./support/deck.ts";
import { assertLevelsAvailable, formatOutline, formatText, setText } from "./support/formatting.ts";
import { placeFor } from "./support/placement.ts";
import {
  assertArguments,
  assertAvailable,
  assertReachable,
  assign,
  shapeProxy,
  toOffice,
} from "./support/requests.ts";
import { addShape } from "./support/shape_snapshot.ts";
import {
  describeSlide,
  findShapes,
  holdsText,
  label,
  type Shape,
  shapesOf,
  withMembers,
} from "./support/shapes.ts";

type Properties = Omit<ArgsOf<typeof shapeOperations.shapes>, "action" | "slide_index">;

const Z_ORDERS = {
  front: "BringToFront",
  forward: "BringForward",
  backward: "SendBackward",
  back: "SendToBack",
} as const;
const PROPERTIES = [
  "text",
  "rotation",
  "name",
  "alt_text",
  "z_order",
  ...Object.keys({ ...frame, ...formatting }),
];
const REQUIRED: Record<string, string[]> = { align: ["edge"], distribute: ["direction"] };
const FEWEST_SHAPES: Record<string, number> = { group: 2, distribute: 3 };

function concernsText(given: object): boolean {
  return Object.keys(given).some((name) => name === "text" || name in textFormatting);
}

/** Office fails a whole batch over one shape that has no text frame, fill or line. */
function canTake(shape: Shape, given: Formatting): boolean {
  if (holdsText(shape) || !Object.keys(given).some((name) => name === "text" || name in formatting)) {
    return true;
  }
  const isFilled = (given.fill_color ?? given.fill_transparency) !== undefined;
  return !concernsText(given) && (shape.data.type === "image" || shape.data.type === "line" && !isFilled);
}

function assertCanTake(shapes: Shape[], given: Formatting): void {
  const unfit = shapes.find((shape) => !canTake(shape, given));
  if (!unfit) return;
  throw new BridgeError(
    "unsupported",
    `${label(unfit)} (${unfit.data.type}) cannot take that text or formatting.`,
  );
}

function applyTo(
  slide: Slide,
  proxy: PowerPoint.Shape,
  given: Properties,
  old?: ShapeData,
): PowerPoint.Shape {
  if (given.text !== undefined) setText(proxy, given.text, old?.levels !== undefined);
  if (concernsText(given)) formatText(slide, proxy, given);
  formatOutline(slide, proxy, given);
  assign(proxy, {
    ...toOffice(given),
    rotation: given.rotation,
    name: given.name,
    altTextDescription: given.alt_text,
  });
  if (given.z_order) proxy.setZOrder(Z_ORDERS[given.z_order]);
  return proxy;
}

function snakeCase(name: string): string {
  return name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
}

/** Those of the slide's shapes that were among `earlier`, or that are new. */
function changedOn(result: Slide, before: Slide, earlier: Shape[]): ShapeData[] {
  const isAmong = (shapes: Shape[], id: string): boolean => shapes.some(({ data }) => data.id === id);
  const existing = withMembers(shapesOf(before));
  return withMembers(shapesOf(result)).map(({ data }) => data)
    .filter(({ id }) => isAmong(earlier, id) || !isAmong(existing, id));
}

async function addGeometry(
  run: DeckRun,
  number: number,
  { shape: name = "rectangle", ...given }: Properties,
): Promise<ShapeData> {
  assertArguments(
    "add",
    given,
    [],
    name === "line"
      ? PROPERTIES.filter((each) => !concernsText({ [each]: 1 }) && !each.startsWith("fill"))
      : PROPERTIES,
  );
  const types = Object.values(PowerPoint.GeometricShapeType) as PowerPoint.GeometricShapeType[];
  const type = types.find((each) => snakeCase(each) === snakeCase(name));
  if (!type && name !== "line") {
    throw new BridgeError(
      "invalid_argument",
      `There is no shape ${quote(name)}.${didYouMean(name, types.map(snakeCase))}`,
    );
  }
  const slide = await peekSlide(run, number);
  const box = toOffice(placeFor(slide, "", { x: 36, width: 144, height: type ? 72 : 0, ...given }).box);
  return addShape(run, slide, given.text ?? "", (shapes) => {
    // A line is given its frame again afterwards, since Office takes a zero for "not given" (OfficeDev/office-js#4121).
    const proxy = type ? shapes.addGeometricShape(type, box) : shapes.addLine("Straight", box);
    assign(proxy, box);
    return applyTo(slide, proxy, given);
  });
}

export const shapeExecutors: Executors<typeof shapeOperations, PowerPoint.RequestContext> = {
  async add_text_box({ slide_index, ...given }, run) {
    assertLevelsAvailable(given.text);
    const slide = await peekSlide(run, slide_index);
    const lines = given.text.split("\n").length;
    const { box } = placeFor(slide, "", {
      x: 36,
      height: lines * (given.font_size ?? 18) * 1.2 + 8,
      ...given,
    });
    // A height that was asked for must not be fitted away.
    const autofit = given.height === undefined ? "resize_shape" : "none";
    const shape = await addShape(
      run,
      slide,
      given.text,
      // A box may fit itself to its text as it is made, so it is given its width again once it wraps.
      (shapes) =>
        applyTo(slide, shapes.addTextBox(given.text, toOffice(box)), {
          ...{ wrap: true, autofit, x: box.x, y: box.y, width: box.width },
          ...given,
        }),
    );
    return { slide_index, ...shape };
  },

  async format_slide({ slide_index, shape_ids, background, force, ...format }, run) {
    const formats = Object.keys(format).length > 0;
    if (!formats && (shape_ids || !background)) {
      throw new BridgeError("invalid_argument", "Give some formatting, such as font_size or fill_color.");
    }
    const slide = await openSlide(run, slide_index);
    const candidates = withMembers(shape_ids ? findShapes(slide, shape_ids) : formats ? shapesOf(slide) : [])
      .filter(({ data }) => data.type !== "group");
    const isChosen = ({ data }: Shape): boolean => shape_ids?.map(String).includes(data.id) ?? false;
    // The web refuses to look up a date placeholder (OfficeDev/office-js#6237).
    const isFit = (shape: Shape): boolean =>
      shape_ids
        ? canTake(shape, format)
        : holdsText(shape) && !(isOnTheWeb() && shape.data.placeholder === "date");
    const shapes = candidates.filter((shape) => isChosen(shape) || isFit(shape));
    assertCanTake(shapes, format);
    assertReachable(shapes);
    const [result] = await editSlides(run, [slide], force, () => {
      for (const shape of shapes) applyTo(slide, shapeProxy(proxyOf(run, slide.id), shape), format);
      if (background) proxyOf(run, slide.id).background.fill.setSolidFill({ color: rgb(slide, background) });
    });
    const skipped = candidates.filter((shape) => !shapes.includes(shape)).map(({ data }) => data.id);
    return {
      slide_index,
      shapes: changedOn(result!, slide, shapes),
      background: describeSlide(result!).background,
      skipped: skipped.length > 0 ? skipped : undefined,
      undo: result!.undo,
    };
  },

  async shapes({ action, slide_index, force, ...given }, run) {
    assertLevelsAvailable(given.text);
    if (action === "add") return { slide_index, shapes: [await addGeometry(run, slide_index, given)] };
    assertArguments(
      action,
      given,
      ["shape_ids", ...REQUIRED[action] ?? []],
      action === "update" ? PROPERTIES : [],
    );
    if (action === "update" && Object.keys(given).length === 1) {
      throw new BridgeError("invalid_argument", "update needs something to set, such as text or x.");
    }
    if (action.endsWith("group")) assertAvailable("powerpoint_arrange");
    const slide = await openSlide(run, slide_index);
    const shapes = findShapes(slide, given.shape_ids!);
    if (shapes.length < FEWEST_SHAPES[action]!) {
      throw new BridgeError("invalid_argument", `${action} needs at least ${FEWEST_SHAPES[action]} shapes.`);
    }
    const unfit = shapes.find(({ data, groups }) =>
      action === "group"
        ? data.placeholder || data.type === "table" || groups[0]
        : action === "ungroup" && data.type !== "group"
    );
    if (unfit) {
      const rule = action === "group"
        ? "Placeholders, tables and members of groups cannot be grouped"
        : "It is no group";
      throw new BridgeError("unsupported", `${label(unfit)}: ${rule}.`);
    }
    assertCanTake(shapes, given);
    assertReachable(shapes);
    const boxes = shapes.map(({ data }) => data);
    const moves = given.edge
      ? aligned(slide, boxes, given.edge)
      : given.direction && distributed(boxes, given.direction);
    const [result] = await editSlides(run, [slide], force, () => {
      if (action === "group") return void proxyOf(run, slide.id).shapes.addGroup(boxes.map(({ id }) => id));
      for (const [n, shape] of shapes.entries()) {
        if (action === "delete" && boxes.some(({ id }) => shape.groups.includes(id))) continue;
        const proxy = shapeProxy(proxyOf(run, slide.id), shape);
        if (action === "delete") proxy.delete();
        else if (action === "ungroup") proxy.group.ungroup();
        else applyTo(slide, proxy, moves?.[n] ?? given, shape.data);
      }
    });
    const reported = action === "group"
      ? []
      : action === "ungroup"
      ? shapes.flatMap(({ members }) => members)
      : shapes;
    return { slide_index, shapes: changedOn(result!, slide, reported), undo: result!.undo };
  },
};

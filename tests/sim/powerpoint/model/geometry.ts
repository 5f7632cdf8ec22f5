import { attribute, child, children, type Element } from "../../ooxml/xml.ts";
import { notImplemented } from "../../protocol/errors.ts";
import { at, EMU_PER_POINT, type Frame, frameMarkup, place } from "./markup.ts";
import { type Page, placeholderOf, shapeElements } from "./page.ts";

function ownTransform(shape: Element): Element | undefined {
  return child(shape, "xfrm") ?? at(shape, "spPr", "xfrm") ?? at(shape, "grpSpPr", "xfrm");
}

function transformOf(page: Page, shape: Element): Element | undefined {
  const own = ownTransform(shape);
  const model = !own && placeholderOf(shape) ? page.modelOf(shape) : undefined;
  return model ? transformOf(page.parent!, model) : own;
}

function read(transform: Element | undefined, offset = "off", extent = "ext"): Frame {
  const [left, top, width, height] = [[offset, "x"], [offset, "y"], [extent, "cx"], [extent, "cy"]]
    .map(([part, name]) => Number(attribute(child(transform, part!), name!) ?? 0) / EMU_PER_POINT);
  return { left: left!, top: top!, width: width!, height: height! };
}

function write(transform: Element, frame: Frame, offset = "off", extent = "ext"): void {
  const emu = (points: number) => String(Math.round(points * EMU_PER_POINT));
  child(transform, offset)!.setAttribute("x", emu(frame.left));
  child(transform, offset)!.setAttribute("y", emu(frame.top));
  child(transform, extent)!.setAttribute("cx", emu(frame.width));
  child(transform, extent)!.setAttribute("cy", emu(frame.height));
}

/** Where `frame` lands when the area `from` is stretched over `to`. */
function project(frame: Frame, from: Frame, to: Frame): Frame {
  const [across, down] = [to.width / from.width || 1, to.height / from.height || 1];
  return {
    left: to.left + (frame.left - from.left) * across,
    top: to.top + (frame.top - from.top) * down,
    width: frame.width * across,
    height: frame.height * down,
  };
}

export function groupOf(shape: Element): Element | undefined {
  const parent = shape.parentNode as Element | null;
  return parent?.localName === "grpSp" ? parent : undefined;
}

function innerFrame(group: Element): Frame {
  return read(ownTransform(group), "chOff", "chExt");
}

export function enclosing(frames: Frame[]): Frame {
  const [left, top] = [
    Math.min(...frames.map(({ left }) => left)),
    Math.min(...frames.map(({ top }) => top)),
  ];
  const right = Math.max(...frames.map((frame) => frame.left + frame.width));
  return {
    left,
    top,
    width: right - left,
    height: Math.max(...frames.map((frame) => frame.top + frame.height)) - top,
  };
}

/** The typings measure every shape from the slide's edges, so a group's members are too. */
export function frameOf(page: Page, shape: Element): Frame {
  const [frame, group] = [read(transformOf(page, shape)), groupOf(shape)];
  return group ? project(frame, innerFrame(group), frameOf(page, group)) : frame;
}

/** Gives a placeholder the geometry that it inherited, so that it can be changed. */
export function fixTransform(page: Page, shape: Element): Element {
  page.touch();
  return ownTransform(shape) ??
    place(child(shape, "spPr")!, `<a:xfrm>${frameMarkup(frameOf(page, shape))}</a:xfrm>`);
}

export function assertUpright(group: Element): void {
  if (["rot", "flipH", "flipV"].some((name) => Number(attribute(ownTransform(group), name) ?? 0) !== 0)) {
    throw notImplemented("geometry inside a rotated or flipped group");
  }
}

/** Makes a group, and those around it, enclose their members again. */
export function refit(group: Element | undefined): void {
  if (!group || shapeElements(group).length === 0) return;
  const transform = ownTransform(group)!;
  const members = enclosing(shapeElements(group).map((member) => read(ownTransform(member))));
  write(transform, project(members, innerFrame(group), read(transform)));
  write(transform, members, "chOff", "chExt");
  refit(groupOf(group));
}

export function setFrame(page: Page, shape: Element, frame: Frame): void {
  const group = groupOf(shape);
  if (group) assertUpright(group);
  const was = frameOf(page, shape);
  write(fixTransform(page, shape), group ? project(frame, frameOf(page, group), innerFrame(group)) : frame);
  refit(group);
  const table = at(shape, "graphic", "graphicData", "tbl");
  const stretch = (lines: Element[], name: string, factor: number) =>
    lines.forEach((line) =>
      line.setAttribute(name, String(Math.round(Number(attribute(line, name)) * factor)))
    );
  stretch(children(child(table, "tblGrid")), "w", frame.width / was.width);
  stretch(children(table, "tr"), "h", frame.height / was.height);
}

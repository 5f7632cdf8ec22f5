import type { DataOf } from "../../../src/catalog/define.ts";
import type { readingOperations } from "../../../src/catalog/powerpoint/reading.ts";
import type { Slide } from "./support/deck.ts";
import { isMarginal } from "./support/inheritance.ts";
import { textHeight } from "./support/overflow.ts";
import { pageSize } from "./support/parts.ts";
import {
  type Box,
  holdsText,
  isEmptyPlaceholder,
  label,
  type Shape,
  shapesOf,
  withMembers,
} from "./support/shapes.ts";

type Issue = DataOf<typeof readingOperations.check_layout>["issues"][number];

/** Points that nobody notices. */
const TOLERANCE = 2;
/** The estimate of a text's height is no better than this. */
const OVERFLOW_FACTOR = 1.1;
/** Overlaps grow with the square of the shapes. */
const MOST_OVERLAPS = 50;

/** The upright box around a shape that may be rotated. */
function boundsOf({ x, y, width, height, rotation = 0 }: Shape["data"]): Box {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Math.abs(ratio(rotation * Math.PI / 180)));
  const [across, down] = [width * cos! + height * sin!, width * sin! + height * cos!];
  return { x: x + (width - across) / 2, y: y + (height - down) / 2, width: across, height: down };
}

function contains(outer: Box, inner: Box): boolean {
  return Math.max(
    outer.x - inner.x,
    outer.y - inner.y,
    inner.x + inner.width - outer.x - outer.width,
    inner.y + inner.height - outer.y - outer.height,
  ) <= TOLERANCE;
}

function intersects(a: Box, b: Box): boolean {
  return Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > TOLERANCE &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > TOLERANCE;
}

export function layoutIssues(slide: Slide): Issue[] {
  const issues: Issue[] = [];
  const report = (kind: Issue["kind"], shapes: Shape[], fault: string): void => {
    const message = `${shapes.map(label).join(" and ")} ${fault}.`;
    issues.push({
      slide_index: slide.index + 1,
      kind,
      shape_ids: shapes.map(({ data }) => data.id),
      message,
    });
  };
  const size = pageSize(slide.file);
  const shapes = shapesOf(slide).filter(({ data }) => !data.hidden);
  for (const shape of withMembers(shapes)) {
    const { data, groups } = shape;
    if (groups.length === 0 && !contains({ x: 0, y: 0, ...size }, boundsOf(data))) {
      report("off_slide", [shape], `reaches outside the slide's ${size.width} × ${size.height} points`);
    }
    if (isEmptyPlaceholder(shape) && !isMarginal(data.placeholder)) {
      report("empty_placeholder", [shape], "is empty: fill or delete it");
    }
    const needed = holdsText(shape) && data.text ? textHeight(slide, shape) : 0;
    if (needed > data.height * OVERFLOW_FACTOR + TOLERANCE) {
      report(
        "text_overflow",
        [shape],
        `is ${data.height} points high and its text needs about ${Math.round(needed)}`,
      );
    }
  }

  const solid = shapes.filter((shape) => shape.data.type !== "line" && !isEmptyPlaceholder(shape))
    .map((shape) => ({ shape, box: boundsOf(shape.data) }));
  const most = issues.length + MOST_OVERLAPS;
  for (const [n, front] of solid.entries()) {
    for (const back of solid.slice(0, n)) {
      if (issues.length >= most || !intersects(back.box, front.box)) continue;
      const { text, type } = back.shape.data;
      // Something wholly on a plain shape or a picture is a card or a caption.
      const isBackdrop = !text && ["shape", "image"].includes(type) && contains(back.box, front.box);
      if (!isBackdrop) report("overlap", [back.shape, front.shape], "overlap");
    }
  }
  return issues;
}

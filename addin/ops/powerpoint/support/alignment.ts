import { pageSize, type SlidePart } from "./parts.ts";
import type { Box } from "./shapes.ts";

const EDGES = ["left", "center", "right", "top", "middle", "bottom"];

function axis(isHorizontal: boolean): ["x" | "y", "width" | "height"] {
  return isHorizontal ? ["x", "width"] : ["y", "height"];
}

/** Where each box moves. One alone aligns to the slide. */
export function aligned(slide: SlidePart, boxes: Box[], edge: string): Partial<Box>[] {
  const [start, size] = axis(EDGES.indexOf(edge) < 3);
  const share = EDGES.indexOf(edge) % 3 / 2;
  const around = boxes.length > 1 ? boxes : [{ x: 0, y: 0, ...pageSize(slide.file) }];
  const from = Math.min(...around.map((box) => box[start]));
  const to = Math.max(...around.map((box) => box[start] + box[size]));
  return boxes.map((box) => ({ [start]: from + (to - from - box[size]) * share }));
}

/** Where each box moves so that the gaps are equal. The first and the last stay. */
export function distributed(boxes: Box[], direction: string): Partial<Box>[] {
  const [start, size] = axis(direction === "horizontal");
  const sorted = [...boxes].sort((a, b) => a[start] - b[start]);
  const filled = (count: number): number => sorted.slice(0, count).reduce((sum, box) => sum + box[size], 0);
  const [from, last] = [sorted[0]![start], sorted.length - 1];
  const gap = (sorted[last]![start] - from - filled(last)) / last;
  return boxes.map((box) => ({ [start]: from + filled(sorted.indexOf(box)) + gap * sorted.indexOf(box) }));
}

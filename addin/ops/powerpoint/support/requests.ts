import type { CapabilityName } from "../../../../src/catalog/capabilities.ts";
import { BridgeError } from "../../../../src/protocol/errors.ts";
import { supports, whyUnavailable } from "../../../runtime/capabilities.ts";
import type { Box, Shape } from "./shapes.ts";

/** For what depends on an argument's value or on the slide, which the catalog cannot declare. */
export function assertAvailable(capability: CapabilityName): void {
  if (!supports(capability)) throw new BridgeError("unsupported", whyUnavailable(capability));
}

/** Refuses arguments that the action would ignore, or lacks. */
export function assertArguments(
  action: string,
  given: object,
  required: string[],
  optional: string[] = [],
): void {
  const names = Object.keys(given);
  const missing = required.find((name) => !names.includes(name));
  const extra = names.find((name) => !required.includes(name) && !optional.includes(name));
  if (!missing && !extra) return;
  throw new BridgeError(
    "invalid_argument",
    `${action} ${missing ? `needs ${missing}` : `takes no ${extra}`}.`,
  );
}

export function assertReachable(shapes: Shape[]): void {
  if (shapes.some(({ groups }) => groups.length > 0)) assertAvailable("powerpoint_arrange");
}

export function shapeProxy(slide: PowerPoint.Slide, { groups, data }: Shape): PowerPoint.Shape {
  return groups.reduce<Pick<PowerPoint.ShapeCollection, "getItem">>(
    (shapes, id) => shapes.getItem(id).group.shapes,
    slide.shapes,
  ).getItem(data.id);
}

/** Sets the properties that have a value. */
export function assign<Target extends object>(target: Target, values: Partial<Target>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) Reflect.set(target, name, value);
  }
}

export function toOffice({ x, y, width, height }: Partial<Box>): PowerPoint.ShapeAddOptions {
  return { left: x, top: y, width, height };
}

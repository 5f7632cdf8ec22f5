import { imageMeta } from "image-meta";
import { Buffer } from "node:buffer";
import { imageSource, type LoadedImage } from "../catalog/image.ts";
import type { Operation } from "../catalog/mod.ts";
import { BridgeError, UNCHANGED } from "../protocol/errors.ts";
import { LIMITS, MEGABYTE } from "../protocol/limits.ts";
import { readUserFile } from "./user_files.ts";

const MIME_TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  gif: "image/gif",
  bmp: "image/bmp",
};
const EXTENSIONS = [".png", ".jpg", ".jpeg", ".gif", ".bmp"];

function describe(bytes: Uint8Array): LoadedImage {
  if (bytes.length > LIMITS.imageBytes) {
    throw new BridgeError(
      "too_large",
      `The picture is over ${LIMITS.imageBytes / MEGABYTE} MB. ${UNCHANGED} Scale it down.`,
    );
  }
  try {
    const { type = "", width, height, orientation = 1 } = imageMeta(bytes);
    const mime_type = MIME_TYPES[type];
    // A camera's orientations from 5 up turn the picture on its side.
    const size = orientation >= 5 ? { width: height, height: width } : { width, height };
    if (mime_type && width && height) {
      return { base64: Buffer.from(bytes).toString("base64"), mime_type, ...size };
    }
  } catch {
    // Reported below, like a picture of another kind.
  }
  throw new BridgeError("invalid_argument", `That is not a PNG, JPEG, GIF or BMP picture. ${UNCHANGED}`);
}

export function takesImage(operation: Operation): boolean {
  return operation.args.shape.base64 === imageSource.base64;
}

/** The arguments with `path` or `base64` replaced by the checked picture. */
export async function withImage(
  args: Record<string, unknown>,
  home: string,
): Promise<Record<string, unknown>> {
  const { path, base64, ...rest } = args as { path?: string; base64?: string };
  if ((path === undefined) === (base64 === undefined)) {
    throw new BridgeError("invalid_argument", `Give the picture as either path or base64. ${UNCHANGED}`);
  }
  const bytes = path === undefined
    ? Buffer.from(base64!.replace(/^data:[^,]*,/, ""), "base64")
    : await readUserFile(path, { extensions: EXTENSIONS, home, mostBytes: LIMITS.imageBytes });
  return { ...rest, image: describe(bytes) };
}

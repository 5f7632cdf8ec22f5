import * as z from "zod";

/** An operation with these arguments gets a `LoadedImage` as `image` in their place. */
export const imageSource = {
  path: z.string().min(1).optional().describe("A PNG, JPEG, GIF or BMP file."),
  base64: z.string().min(1).optional().describe("The picture itself, in place of path."),
};

/** A picture that the bridge has read and checked. Its size is in pixels. */
export interface LoadedImage {
  base64: string;
  mime_type: string;
  width: number;
  height: number;
}

/** Data with these fields reaches models as a picture. */
export const imageData = z.object({ image_base64: z.string(), mime_type: z.string() });

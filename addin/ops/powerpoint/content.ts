import type { ChartRequest, contentOperations } from "../../../src/catalog/powerpoint/content.ts";
import type { ShapeData } from "../../../src/catalog/powerpoint/fields.ts";
import { escapeXml } from "../../../src/catalog/powerpoint/markup.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import type { Executors } from "../../runtime/run.ts";
import { addTable, editTable } from "./tables.ts";
import { rewriteSlide } from "./support/changes.ts";
import { type DeckRun, openSlide } from "./support/deck.ts";
import { placeholderOf, treeOf } from "./support/inheritance.ts";
import { frameMarkup, rectangleMarkup, unusedId } from "./support/markup.ts";
import { fromBase64 } from "./support/package.ts";
import type { SlidePart } from "./support/parts.ts";
import { isPlaced, placeFor } from "./support/placement.ts";
import { type Box, shapesOf } from "./support/shapes.ts";
import { child, insert, markupOf, OFFICE_TYPES, remove, SCHEMAS } from "./support/xml.ts";

type Placing = Omit<ChartRequest, "chartXml" | "workbookBase64">;

const CHART = `${SCHEMAS}/drawingml/2006/chart`;
const POINTS_PER_PIXEL = 0.75;

/** `markup` gets the room for the shape, and its `cNvPr` and `nvPr` elements. */
async function addByRewriting(
  run: DeckRun,
  given: Placing,
  role: "picture" | "chart",
  markup: (copy: SlidePart, room: Box, identity: string, placeholder: string) => string,
): Promise<ShapeData & { slide_index: number }> {
  const { slide_index, alt_text = "", force } = given;
  let position = 0;
  const result = await rewriteSlide(run, await openSlide(run, slide_index), force, (copy) => {
    const root = copy.file.edit(copy.path);
    const tree = treeOf(root)!;
    const { box, taken } = placeFor(copy, role, given);
    // Keeping the placeholder's id keeps its animations.
    const id = taken?.data.id ?? String(unusedId(root));
    const name = `${role === "chart" ? "Chart" : "Picture"} ${id}`;
    const placeholder = taken ? markupOf(placeholderOf(taken.element)!) : "";
    const identity = `<p:cNvPr id="${id}" name="${name}" descr="${escapeXml(alt_text)}"/>`;
    insert(
      tree,
      markup(copy, box, identity, `<p:nvPr>${placeholder}</p:nvPr>`),
      taken?.element ?? child(tree, "extLst"),
    );
    remove(taken?.element);
    position = shapesOf(copy).findIndex(({ data }) => data.id === id);
  });
  const data = shapesOf(result)[position]?.data;
  if (data?.type === (role === "chart" ? role : "image")) return { slide_index, ...data };
  throw new BridgeError("host_operation", `PowerPoint left the ${role} out.`);
}

export const contentExecutors: Executors<typeof contentOperations, PowerPoint.RequestContext> = {
  add_image: ({ image, ...given }, run) =>
    addByRewriting(run, given, "picture", ({ file, path }, room, identity, placeholder) => {
      const isCentred = !isPlaced(given);
      const scale = given.width !== undefined
        ? given.width / image.width
        : given.height !== undefined
        ? given.height / image.height
        : Math.min(
          room.width / image.width,
          room.height / image.height,
          isCentred ? Infinity : POINTS_PER_PIXEL,
        );
      const [width, height] = [image.width * scale, given.height ?? image.height * scale];
      const [x, y] = isCentred
        ? [room.x + (room.width - width) / 2, room.y + Math.max(0, room.height - height) / 2]
        : [room.x, room.y];
      const part = file.add(
        `ppt/media/image#.${image.mime_type.slice(6)}`,
        image.mime_type,
        fromBase64(image.base64),
      );
      const link = file.link(path, "image", part);
      return `<p:pic><p:nvPicPr>${identity}<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>` +
        `${placeholder}</p:nvPicPr><p:blipFill><a:blip r:embed="${link}"/><a:stretch><a:fillRect/></a:stretch>` +
        `</p:blipFill><p:spPr>${rectangleMarkup({ x, y, width, height })}</p:spPr></p:pic>`;
    }),

  add_chart: ({ chartXml, workbookBase64, ...given }: ChartRequest, run) =>
    addByRewriting(run, given, "chart", ({ file, path }, room, identity, placeholder) => {
      const chart = file.add("ppt/charts/chart#.xml", `${OFFICE_TYPES}.drawingml.chart+xml`, chartXml);
      const workbook = file.add(
        "ppt/embeddings/Workbook#.xlsx",
        `${OFFICE_TYPES}.spreadsheetml.sheet`,
        fromBase64(workbookBase64),
      );
      // The chart's XML refers to its workbook as its first relationship.
      file.link(chart, "package", workbook);
      return `<p:graphicFrame><p:nvGraphicFramePr>${identity}<p:cNvGraphicFramePr/>${placeholder}</p:nvGraphicFramePr>` +
        `<p:xfrm>${frameMarkup(room)}</p:xfrm><a:graphic><a:graphicData uri="${CHART}">` +
        `<c:chart xmlns:c="${CHART}" r:id="${
          file.link(path, "chart", chart)
        }"/></a:graphicData></a:graphic></p:graphicFrame>`;
    }),

  async tables(args, run) {
    return {
      slide_index: args.slide_index,
      ...await (args.action === "add" ? addTable : editTable)(run, args),
    };
  },
};

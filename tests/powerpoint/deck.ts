import { strFromU8, unzipSync } from "fflate";
import { blankPresentation, type ProfileName } from "../sim/mod.ts";
import type { SlideSpec } from "../sim/powerpoint/blank.ts";
import type { TestBridge } from "../support/bridge.ts";
import { attach } from "../support/office.ts";
import { slidesIn } from "./contents.ts";

/** 4 × 2 pixels. */
export const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAQAAAACCAIAAADwyuo0AAAAEElEQVR4nGPQSDgBRwzIHACDmgqB8o5vmwAAAABJRU5ErkJggg==";

export const CHART = {
  type: "column",
  categories: ["Q1", "Q2"],
  series: [{ name: "Sales", values: [4, 7] }],
};

export const THREE = [
  { title: "One", body: "Alpha\nBeta", notes: "First notes" },
  { title: "Two", body: "Gamma", notes: "Second notes" },
  { title: "Three" },
];

/** A text box at a place in points, whose paragraph holds `runs`. */
export function box(id: number, [x, y, width, height]: number[], runs = "", isTextBox = true): string {
  return `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="Box ${id}"/><p:cNvSpPr txBox="${+isTextBox}"/><p:nvPr/></p:nvSpPr>` +
    `<p:spPr><a:xfrm><a:off x="${x * 12700}" y="${y * 12700}"/><a:ext cx="${width * 12700}" cy="${
      height * 12700
    }"/>` +
    `</a:xfrm></p:spPr><p:txBody><a:bodyPr/><a:p>${runs}</a:p></p:txBody></p:sp>`;
}

export function run(text: string, font = ""): string {
  return `<a:r><a:rPr${font && ` ${font}`}/><a:t>${text}</a:t></a:r>`;
}

/** A group that shows its members at twice their size, from (100, 100). */
export function group(id: number, members: string): string {
  return `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="${id}" name="Group ${id}"/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr>` +
    '<a:xfrm><a:off x="1270000" y="1270000"/><a:ext cx="2540000" cy="2540000"/><a:chOff x="0" y="0"/>' +
    `<a:chExt cx="1270000" cy="1270000"/></a:xfrm></p:grpSpPr>${members}</p:grpSp>`;
}

let opened = 0;

/** Attaches a presentation to a bridge that other tests share, with short names for calling it. */
export async function openDeck(
  bridge: TestBridge,
  source: SlideSpec[] | Uint8Array = THREE,
  profile?: ProfileName,
) {
  const name = `Deck${++opened}.pptx`;
  const bytes = source instanceof Uint8Array ? source : blankPresentation(source);
  const { document, pane } = await attach(bridge, { name, bytes, profile });
  const ppt = (op: string, args?: object) => bridge.data(`powerpoint.${op}`, { document: name, ...args });
  const parts = () => unzipSync(document.bytes());
  const text = (path: string) => strFromU8(parts()[path]);
  /** The slides' XML in order, straight from the package. */
  const slidesXml = () => {
    const links = text("ppt/_rels/presentation.xml.rels").split("<");
    return [...text("ppt/presentation.xml").matchAll(/<p:sldId [^>]*r:id="(\w+)"/g)].map(([, id]) =>
      text(`ppt/${/Target="([^"]+)"/.exec(links.find((link) => link.includes(`Id="${id}"`))!)![1]}`)
    );
  };
  const read = (slide_index: number) => ppt("read_slide", { slide_index });
  return {
    name,
    document,
    pane,
    ppt,
    read,
    parts,
    text,
    slidesXml,
    call: (op: string, args?: object) => bridge.call(`powerpoint.${op}`, { document: name, ...args }),
    fails: (code: string, op: string, args?: object, message?: RegExp) =>
      bridge.fails(code, `powerpoint.${op}`, { document: name, ...args }, message),
    batch: (steps: [string, object][]) =>
      bridge.call("office.batch", {
        document: name,
        steps: steps.map(([op, args]) => ({ op: `powerpoint.${op}`, args })),
      }),
    undo: (args?: object) => ppt("presentation_history", { action: "restore", ...args }),
    titles: async () => (await ppt("get_overview")).slides.map(({ title }) => title),
    contents: () => slidesIn(document.bytes()),
    readAll: () => Promise.all(slidesXml().map((_, n) => read(n + 1))),
    /** Lets `act` queue requests, or replace the arguments, at the add-in's next use of an Office.js method. */
    before(member: string, act: (presentation, args: unknown[]) => void): void {
      const [name, method] = member.split(".");
      const { prototype } = pane.window.PowerPoint[name];
      const original = prototype[method];
      prototype[method] = function (...args: unknown[]) {
        prototype[method] = original;
        act(this.context.presentation, args);
        return original.apply(this, args);
      };
    },
    /** Changes the presentation behind the bridge's back. */
    asUser: (act) =>
      pane.window.PowerPoint.run(async (context) => void await act(context.presentation, context)),
    [Symbol.asyncDispose]: () => document.close(),
  };
}

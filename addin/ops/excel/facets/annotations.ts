import { type Box, boxOf, intersect } from "../../../../src/catalog/excel/address.ts";
import type { Reading } from "../support/gather.ts";
import { loadPaths, setPaths } from "../support/properties.ts";
import { rangeOf } from "../support/sheets.ts";
import type { Facet } from "../support/states.ts";

export interface Thread {
  address: string;
  comment: Excel.Comment;
}

export function* readThreads(comments: Excel.CommentCollection, within?: Box): Reading<Thread[]> {
  comments.load("items/content,items/authorName,items/resolved");
  yield;
  const places = comments.items.map((comment) => {
    comment.replies.load("items/content,items/authorName");
    return comment.getLocation().load("address");
  });
  if (places.length > 0) yield;
  return places.map(({ address }, index) => ({ address, comment: comments.items[index]! }))
    .filter(({ address }) => !within || intersect(boxOf(address), within));
}

/** The comment on one cell. Replies are only ever added or taken off at the end. */
export const thread: Facet = {
  name: "comment",

  *read(sheet, { box }) {
    const [found] = yield* readThreads(sheet.comments, box);
    if (!found) return { exists: false };
    const { content, resolved, replies } = found.comment;
    return { exists: true, content, resolved, replies: replies.items.map(({ content }) => content) };
  },

  write(sheet, { box }, wanted, now) {
    if (!wanted.exists && !now.exists) return;
    const [cell, { comments }] = [rangeOf(sheet, box!), sheet.context.workbook];
    const comment = now.exists ? comments.getItemByCell(cell) : comments.add(cell, wanted.content as string);
    if (!wanted.exists) return comment.delete();
    const [to = [], from = []] = [wanted.replies, now.replies] as (string[] | undefined)[];
    for (let index = from.length - 1; index >= to.length; index--) comment.replies.getItemAt(index).delete();
    for (const text of to.slice(from.length)) comment.replies.add(text);
    setPaths(comment, ["content", "resolved"], wanted, { content: wanted.content, resolved: false, ...now });
  },
};

const NAME_PATHS = ["formula", "comment", "visible"];

function definedName(name: string, namesOf: (sheet: Excel.Worksheet) => Excel.NamedItemCollection): Facet {
  return {
    name,

    *read(sheet, { name }) {
      const item = namesOf(sheet).getItemOrNullObject(name!);
      const paths = loadPaths(item, NAME_PATHS);
      yield;
      return item.isNullObject ? { exists: false } : { exists: true, ...paths() };
    },

    write(sheet, { name }, wanted, now) {
      if (!wanted.exists && !now.exists) return;
      const item = now.exists
        ? namesOf(sheet).getItem(name!)
        : namesOf(sheet).add(name!, wanted.formula as string);
      if (wanted.exists) setPaths(item, NAME_PATHS, wanted, { formula: wanted.formula, ...now });
      else item.delete();
    },
  };
}

export const sheetName = definedName("sheet's name", (sheet) => sheet.names);
export const workbookName: Facet = {
  ...definedName("name", (sheet) => sheet.context.workbook.names),
  ofWorkbook: true,
};

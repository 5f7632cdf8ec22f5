import type { ArgsOf, DataOf } from "../../../src/catalog/define.ts";
import { addressOf, type Box, boxName } from "../../../src/catalog/excel/address.ts";
import type { rangeOperations } from "../../../src/catalog/excel/ranges.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { backUp } from "../../runtime/backup.ts";
import { hostCodeOf } from "../../runtime/office_errors.ts";
import { readThreads, thread } from "./facets/annotations.ts";
import { assertAction } from "./support/actions.ts";
import { gather } from "./support/gather.ts";
import { locate, locateCell } from "./support/locate.ts";
import type { State } from "./support/properties.ts";
import { type ExcelRun, rangeOf, readFromSheet, type SheetChoice } from "./support/sheets.ts";
import { editState } from "./support/states.ts";

type Definition = typeof rangeOperations.comments;

function noComment(box: Box): BridgeError {
  return new BridgeError("target_not_found", `${boxName(box)} has no comment. Add one.`);
}

/** Its authors and dates could not be put back, so this takes a backup. */
async function deleteThread(run: ExcelRun, choice: SheetChoice, box: Box, force?: boolean): Promise<string> {
  const threadOn = (sheet: Excel.Worksheet): Excel.Comment =>
    run.context.workbook.comments.getItemByCell(rangeOf(sheet, box));
  const [sheet] = await readFromSheet(run, choice, (proxy, flush) => {
    threadOn(proxy).load("resolved");
    return flush();
  }).catch((error) => Promise.reject(hostCodeOf(error) === "ItemNotFound" ? noComment(box) : error));
  const subject = `deleting the comment on ${addressOf(sheet.name, box)}`;
  return backUp(run, subject, force, () => threadOn(sheet.proxy).delete());
}

export async function comments(args: ArgsOf<Definition>, run: ExcelRun): Promise<DataOf<Definition>> {
  const texted = "range text";
  assertAction(args, {
    read: "range?",
    add: texted,
    update: texted,
    reply: texted,
    delete: "range",
    resolve: "range",
    reopen: "range",
  });
  const { action, range, text } = args;
  const { comments } = run.context.workbook;
  if (action === "read") {
    const { sheet = args.sheet, box } = range ? await locate(run, range, args.sheet) : {};
    const [, [threads]] = await readFromSheet(
      run,
      sheet,
      (proxy, flush) => gather(flush, [readThreads(range ?? sheet ? proxy.comments : comments, box)]),
    );
    const said = ({ authorName, content }: Excel.Comment | Excel.CommentReply): State => ({
      author: authorName,
      text: content,
    });
    return {
      comments: threads!.map(({ address, comment }) => (
        { address, ...said(comment), resolved: comment.resolved, replies: comment.replies.items.map(said) }
      )),
    };
  }
  const { sheet: choice, box } = await locateCell(run, range!, args.sheet);
  if (action === "delete") return { comments: [], backup: await deleteThread(run, choice, box, args.force) };
  const want = (now: State): State => {
    if (action !== "add" && !now.exists) throw noComment(box);
    if (action === "add" && now.exists) {
      throw new BridgeError(
        "would_overwrite",
        `${boxName(box)} has a comment already. Reply to it or update it.`,
      );
    }
    if (action === "reply") return { replies: [...now.replies as string[], text] };
    return text ? { exists: true, content: text } : { resolved: action === "resolve" };
  };
  const [sheet, state] = await editState(run, choice, { facet: thread, box, want });
  const address = addressOf(sheet.name, box);
  const replies = (state.replies as string[]).map((text) => ({ text }));
  return { comments: [{ address, text: state.content, resolved: state.resolved, replies }] };
}

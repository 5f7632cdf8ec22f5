import type { DataOf } from "../../../src/catalog/define.ts";
import type { reviewOperations } from "../../../src/catalog/word/review.ts";
import { BridgeError } from "../../../src/protocol/errors.ts";
import { didYouMean, quote } from "../../../src/protocol/text.ts";
import { supports } from "../../runtime/capabilities.ts";
import type { Executors } from "../../runtime/run.ts";
import { changeOnce } from "./support/change.ts";
import { passageAt, readable } from "./support/matches.ts";
import { changePassage } from "./support/ranges.ts";
import { allowOnly, invalid, notFound, numbered, required, unsupported } from "./support/refusals.ts";
import { type Revision, revisionsOf } from "./support/revisions.ts";
import type { SettingsSnapshot } from "./support/settings_snapshot.ts";
import { readStory, type Story, type WordRun } from "./support/story.ts";
import type { Paragraph } from "./support/structure.ts";
import { descendants } from "./support/xml.ts";

type Thread = DataOf<typeof reviewOperations.comments>["comments"][number];

type Quoted = OfficeExtension.ClientResult<string>;

const CHANGE_TYPES = { insertion: "Added", deletion: "Deleted", formatting: "Formatted" };
const REMARK = ["id", "authorName", "creationDate", "content"];
const THREAD = [...REMARK, "resolved", ...REMARK.map((name) => `replies/items/${name}`)];

function listChanges(story: Story): DataOf<typeof reviewOperations.tracked_changes> {
  const changes = revisionsOf(story).map(({ paragraphs, ...rest }, at) => ({
    id: at + 1,
    ...rest,
    paragraph: paragraphs[0]!.index,
  }));
  return { tracking: story.tracking, changes };
}

/** Word's object for each chosen change: the one in the same place among those of its type and author. */
function counterparts(
  chosen: Revision[],
  all: Revision[],
  items: Word.TrackedChange[],
): Word.TrackedChange[] {
  const pairs = new Map<Revision, Word.TrackedChange | undefined>();
  for (const revision of chosen) {
    if (pairs.has(revision)) continue;
    const ours = all.filter(({ type, author }) => type === revision.type && author === revision.author);
    const words = items.filter(({ type, author }) =>
      type === CHANGE_TYPES[revision.type] && author === revision.author
    );
    if (ours.length !== words.length) {
      throw new BridgeError(
        "host_operation",
        "Word groups these changes otherwise than the list does. Choose them by author, or all.",
      );
    }
    ours.forEach((each, at) => pairs.set(each, words[at]));
  }
  return chosen.map((revision) => pairs.get(revision)!);
}

function threadOf(comment: Word.Comment, quoted: Quoted, paragraph?: Paragraph): Thread {
  const remark = (
    { id, authorName, creationDate, content }: Word.Comment | Word.CommentReply,
  ): Thread["replies"][number] => ({
    id,
    author: authorName,
    date: new Date(creationDate).toISOString(),
    text: readable(content),
  });
  return {
    ...remark(comment),
    resolved: comment.resolved,
    paragraph: paragraph?.index,
    quote: readable(quoted.value),
    replies: comment.replies.items.map(remark),
  };
}

/** Word does not say where a comment is, so each paragraph that has a comment's mark is asked for its own. */
async function readThreads(run: WordRun): Promise<[Story, [Word.Comment, Thread][]]> {
  const comments = run.context.document.body.getComments().load(THREAD.map((name) => `items/${name}`).join());
  const story = await readStory(run);
  if (comments.items.length === 0) return [story, []];
  const held = [...story.proxies].filter(([{ element }]) =>
    descendants(element, /^w:comment(Reference|RangeStart)$/).length > 0
  )
    .map(([paragraph, proxy]) => ({ paragraph, own: proxy.getComments().load("items/id") }));
  const quotes = comments.items.map((comment) => comment.getRange().getReviewedText("Current"));
  await run.flush();
  const places = new Map(
    held.reverse().flatMap(({ paragraph, own }) => own.items.map(({ id }) => [id, paragraph])),
  );
  return [
    story,
    comments.items.map((comment, at) => [comment, threadOf(comment, quotes[at]!, places.get(comment.id))]),
  ];
}

export const reviewExecutors: Executors<typeof reviewOperations, Word.RequestContext> = {
  async tracked_changes(args, run) {
    const { action, mode, ids, author } = args;
    allowOnly(args, action, action === "list" ? ["mode"] : ids ? ["ids"] : ["author"]);
    if (action === "list") {
      const story = await readStory(run);
      if (!mode || story.tracking === (mode === "on")) return listChanges(story);
      const after = { changeTrackingMode: mode === "on" ? "TrackAll" : "Off" };
      await run.checkpoint([
        { kind: "settings", before: { changeTrackingMode: story.trackingMode! }, after } as SettingsSnapshot,
      ]);
      Object.assign(run.context.document, after);
      return listChanges(await readStory(run));
    }
    if (!supports("word_review")) throw unsupported("word_review");
    const collection = run.context.document.body.getTrackedChanges();
    if (ids || author) collection.load("items/type,items/author");
    const story = await readStory(run);
    const all = revisionsOf(story);
    const chosen = ids
      ? [...new Set(ids)].sort((a, b) => a - b).map((id) => numbered(all, id, "change"))
      : all.filter((each) => !author || each.author === author);
    if (author && chosen.length === 0) {
      throw notFound(
        `${quote(author)} has no changes here.${didYouMean(author, all.map((each) => each.author))}`,
      );
    }
    if (chosen.length === 0) return listChanges(story);
    const some = ids
      ? counterparts(chosen, all, collection.items)
      : author
      ? collection.items.filter((each) => each.author === author)
      : undefined;
    // Settling one half of a move settles the other (OfficeDev/office-js#5535).
    const hasMove = ({ element }: Paragraph): boolean => descendants(element, /^w:move(From|To)$/).length > 0;
    const named = chosen.flatMap(({ paragraphs }) => paragraphs);
    const moved = named.some(hasMove) ? story.paragraphs.filter(hasMove) : [];
    // A paragraph that loses its mark joins the next.
    const touched = [...named, ...moved].flatMap(({ index }) => story.paragraphs.slice(index - 1, index + 1));
    // Accepting or rejecting all reaches the notes too.
    const noted = some
      ? []
      : story.paragraphs.filter(({ objects }) =>
        objects.some((object) =>
          descendants(story.flat.referenced(object), /^w:(ins|del|\w+Change)$/).length > 0
        )
      );
    return listChanges(
      await changeOnce(run, story, [...touched, ...noted], () => {
        if (!some) return collection[`${action}All`]();
        for (const each of some.reverse()) each[action]();
      }),
    );
  },

  async comments(args, run) {
    const { action, id, text } = args;
    if (action === "add") {
      allowOnly(args, action, ["text", "find", "paragraph", "occurrence"]);
      const content = required(text, "text");
      const story = await readStory(run);
      const passage = passageAt(story, args);
      let [comment, quoted]: [Word.Comment?, Quoted?] = [];
      await changePassage(run, story, passage, (range) => {
        comment = range.insertComment(content).load(THREAD.join());
        quoted = comment.getRange().getReviewedText("Current");
      });
      return { comments: [threadOf(comment!, quoted!, passage.paragraph)] };
    }
    allowOnly(args, action, action === "list" ? [] : action === "reply" ? ["id", "text"] : ["id"]);
    const [story, threads] = await readThreads(run);
    if (action === "list") return { comments: threads.map(([, thread]) => thread) };
    required(id, "id");
    const [comment, thread] =
      threads.find(([, thread]) => [thread, ...thread.replies].some((each) => each.id === id)) ?? [];
    if (!comment || !thread) {
      throw notFound(`There is no comment ${quote(id!)}. The list action gives the ids.`);
    }
    if (action === (thread.resolved ? "resolve" : "reopen")) return { comments: [thread] };
    const paragraph = story.paragraphs[(thread.paragraph ?? 0) - 1];
    if (!paragraph) {
      throw invalid("That comment is outside the main text, where a change could not be taken back.");
    }
    const content = action === "reply" ? required(text, "text") : "";
    const reply = comment.replies.items.find((each) => each.id === id);
    const goes = action === "delete" && !reply;
    let now: [Word.Comment, Quoted] | undefined;
    await changeOnce(run, story, [paragraph], () => {
      if (action === "delete") (reply ?? comment).delete();
      else if (action === "reply") comment.reply(content);
      else comment.resolved = action === "resolve";
      if (!goes) now = [comment.load(THREAD.join()), comment.getRange().getReviewedText("Current")];
    });
    return { comments: now ? [threadOf(...now, paragraph)] : [] };
  },
};

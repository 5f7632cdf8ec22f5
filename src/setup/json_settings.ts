// Other programs' settings files, in JSON with comments.
import * as jsonc from "jsonc-parser/lib/esm/main.js";
import { basename, dirname } from "node:path";
import { replaceTextFile } from "./atomic_write.ts";
import { readIfPresent } from "./settings.ts";

/** An undefined value removes the key. */
export type Edit = [keys: string[], value: unknown];

function treeOf(text: string, errors: jsonc.ParseError[] = []): jsonc.Node | undefined {
  return jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
}

function faultIn(text: string, [section]: string[]): string | undefined {
  const errors: jsonc.ParseError[] = [];
  const tree = treeOf(text, errors);
  const [first] = errors;
  if (first) {
    return `${jsonc.printParseErrorCode(first.error)} on line ${
      text.slice(0, first.offset).split("\n").length
    }`;
  }
  const nodes = [tree, tree && jsonc.findNodeAtLocation(tree, [section!])];
  return nodes.some((node) => node && node.type !== "object") ? `${section} is not an object` : undefined;
}

/** The library's own removal takes the comments before the next key with it. */
function withoutKey(text: string, keys: string[]): string {
  const tree = treeOf(text);
  const property = tree && jsonc.findNodeAtLocation(tree, keys)?.parent;
  if (!property) return text;
  const [before, after] = [text.slice(0, property.offset), text.slice(property.offset + property.length)];
  if (!/^\s*,/.test(after)) return jsonc.applyEdits(text, jsonc.modify(text, keys, undefined, {}));
  return before.replace(/\r?\n[ \t]*$/, "") + after.replace(/^\s*,/, "");
}

function applyEdit(text: string, [keys, value]: Edit): string {
  if (value === undefined) return withoutKey(text, keys);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  // A new key goes first, which leaves a comment after the last of the user's own where it is.
  return jsonc.applyEdits(
    text,
    jsonc.modify(text, keys, value, { formattingOptions, getInsertionIndex: () => 0 }),
  );
}

export function readSetting(path: string, keys: string[]): unknown {
  const tree = treeOf((readIfPresent(path) ?? "").trimStart());
  const node = tree && jsonc.findNodeAtLocation(tree, keys);
  return node && jsonc.getNodeValue(node);
}

/** Everything else in the file stays as it is, comments included. A file that cannot be read is left alone. */
export async function editSettings(path: string, edits: Edit[]): Promise<void> {
  const existing = readIfPresent(path);
  const [, byteOrderMark, text] = /^(\uFEFF?)(.*)$/s.exec(existing ?? "")!;
  const fault = faultIn(text!, edits[0]![0]);
  if (fault) {
    throw new Error(
      `${
        basename(path)
      } was left as it is, because it cannot be read (${fault}). Correct it, then try again.`,
    );
  }
  await Deno.mkdir(dirname(path), { recursive: true });
  // Settings are often a link into a repository, and the link must stay one.
  const target = existing === undefined ? path : await Deno.realPath(path);
  const mode = existing === undefined ? undefined : (await Deno.stat(target)).mode ?? undefined;
  await replaceTextFile(target, byteOrderMark + edits.reduce(applyEdit, text!), mode);
}

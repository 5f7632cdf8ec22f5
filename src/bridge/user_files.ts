import { lstatSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, relative, sep } from "node:path";
import { BridgeError, messageOf, UNCHANGED } from "../protocol/errors.ts";
import { MEGABYTE } from "../protocol/limits.ts";
import { quote } from "../protocol/text.ts";
import { partialPathOf, replaceFile } from "../setup/atomic_write.ts";
import { noteUnfinished } from "./unfinished_files.ts";

export interface FileRules {
  extensions: string[];
  home: string;
  overwrite?: boolean;
}

export async function checkPath(
  path: string,
  { extensions, home }: FileRules,
  use: "read" | "write",
): Promise<void> {
  const refuse = (reason: string): BridgeError =>
    new BridgeError("invalid_argument", `${reason} ${UNCHANGED}`);
  if (!isAbsolute(path)) throw refuse("path must be absolute.");
  // Windows would sign in to whichever server a document's text had talked a model into naming.
  if (Deno.build.os === "windows" && /^[\\/]{2}/.test(path)) {
    throw refuse("path must start with a drive letter. Map the network folder to one.");
  }
  // Writing replaces a link, where reading follows it.
  const [noun, existing] = use === "read" ? ["file", path] : ["folder", dirname(path)];
  const real = await Deno.realPath(existing).catch(() => {
    throw refuse(`The ${noun} ${quote(basename(existing))} does not exist.`);
  });
  if (
    ![path, use === "read" ? real : path].every((each) => extensions.includes(extname(each).toLowerCase()))
  ) {
    throw refuse(`path must end in ${extensions.join(" or ")}.`);
  }
  const fromHome = relative(await Deno.realPath(home), real);
  if (fromHome.split(sep)[0] !== ".." && !isAbsolute(fromHome)) {
    throw new BridgeError(
      "forbidden",
      `path is inside the bridge's own folder. ${UNCHANGED} Choose another.`,
    );
  }
}

function reasonOf(error: unknown): string {
  return messageOf(error).split(/ \(os error|:/)[0]!;
}

/** Reads a file that a caller named. */
export async function readUserFile(
  path: string,
  rules: FileRules & { mostBytes: number },
): Promise<Uint8Array> {
  await checkPath(path, rules, "read");
  const name = quote(basename(path));
  const { isFile, size } = await Deno.stat(path);
  if (!isFile) throw new BridgeError("invalid_argument", `${name} is not a file. ${UNCHANGED}`);
  if (size > rules.mostBytes) {
    throw new BridgeError(
      "too_large",
      `${name} is over ${rules.mostBytes / MEGABYTE} MB. ${UNCHANGED} Use a smaller file.`,
    );
  }
  return Deno.readFile(path).catch((error) => {
    throw new BridgeError("invalid_argument", `${name} could not be read: ${reasonOf(error)}. ${UNCHANGED}`);
  });
}

/** Writes a file where a caller asked: whole or not at all, and never over another unless allowed. */
export async function writeUserFile(
  path: string,
  rules: FileRules,
  fill: (write: (bytes: Uint8Array) => Promise<void>) => Promise<void>,
): Promise<void> {
  await checkPath(path, rules, "write");
  const name = quote(basename(path));
  const conflict = new BridgeError(
    "file_conflict",
    `${name} already exists, and was left as it is. Pass overwrite to replace it, or choose another path.`,
  );
  const assertFree = (): void => {
    if (!rules.overwrite && lstatSync(path, { throwIfNoEntry: false })) throw conflict;
  };
  const partial = partialPathOf(path);
  const forget = noteUnfinished(rules.home, partial);
  const fail = (cause: unknown): never => {
    if (cause instanceof BridgeError) throw cause;
    const remedy = "Close it if it is open, or choose another path.";
    throw new BridgeError("file_conflict", `${name} could not be written: ${reasonOf(cause)}. ${remedy}`);
  };
  try {
    assertFree();
    // Something may take the name while Office is working.
    const replacement = { mode: 0o666, partial, confirm: assertFree };
    await replaceFile(path, (write) => fill((bytes) => write(bytes).catch(fail)), replacement);
  } catch (cause) {
    fail(cause);
  } finally {
    forget();
  }
}

import { basename, dirname, extname, isAbsolute, relative, sep } from "node:path";
import { BridgeError, messageOf } from "../protocol/errors.ts";
import { quote } from "../protocol/text.ts";
import { replaceFile } from "../setup/atomic_write.ts";

export interface FileRules {
  extensions: string[];
  home: string;
  overwrite?: boolean;
}

async function checkPath(path: string, { extensions, home }: FileRules): Promise<void> {
  const refuse = (reason: string): BridgeError =>
    new BridgeError("invalid_argument", `${reason} No file was written.`);
  if (!isAbsolute(path)) throw refuse("path must be absolute.");
  if (!extensions.includes(extname(path).toLowerCase())) {
    throw refuse(`path must end in ${extensions.join(" or ")}.`);
  }
  const folder = await Deno.realPath(dirname(path)).catch(() => {
    throw refuse(`The folder ${quote(basename(dirname(path)))} does not exist.`);
  });
  const fromHome = relative(await Deno.realPath(home), folder);
  if (fromHome.split(sep)[0] !== ".." && !isAbsolute(fromHome)) {
    throw new BridgeError(
      "forbidden",
      "path is inside the bridge's own folder. No file was written. Choose another.",
    );
  }
}

/** Writes a file where a caller asked: whole or not at all, and never over another unless allowed. */
export async function writeUserFile(
  path: string,
  rules: FileRules,
  fill: (write: (bytes: Uint8Array) => Promise<void>) => Promise<void>,
): Promise<void> {
  await checkPath(path, rules);
  const name = quote(basename(path));
  const conflict = new BridgeError(
    "file_conflict",
    `${name} already exists, and was left as it is. Pass overwrite to replace it, or choose another path.`,
  );
  if (!rules.overwrite && await Deno.lstat(path).then(() => true, () => false)) throw conflict;
  try {
    await replaceFile(path, async (write) => {
      await fill(write);
      // Claims the name, in case something took it while Office was working.
      if (!rules.overwrite) (await Deno.open(path, { createNew: true, write: true })).close();
    }, 0o666);
  } catch (cause) {
    if (cause instanceof BridgeError) throw cause;
    if (cause instanceof Deno.errors.AlreadyExists) throw conflict;
    const reason = messageOf(cause).split(/ \(os error|:/)[0];
    const message =
      `${name} could not be written: ${reason}. Close it if it is open, or choose another path.`;
    throw new BridgeError("file_conflict", message);
  }
}

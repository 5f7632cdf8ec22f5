import { inert } from "../protocol/text.ts";

export type Redact = (message: string) => string;

const LONGEST_MESSAGE = 4000;
const STACK_FRAME = /\n\s*(?:at .*|\S*@\S+:\d+.*)/g;

// Folders may hold spaces, so a path runs to its last separator and then to the end of that word.
const WINDOWS_PATH = /(?:\b[A-Za-z]:[\\/]|\\\\(?=\w))(?:[^\\/"\n:]*[\\/]+)*[^\s"',]*/g;
const POSIX_PATH = /(?:\bfile:\/\/|(?<=^|[\s"'(=]))\/(?:[^\s/"](?:[^/"\n:]*[^\s/"'(=:])?\/)+[^\s"',)]*/g;

/** Takes secrets, absolute paths and stack frames out of a message, whoever wrote it. */
export function redactor(secrets: string[]): Redact {
  return (message) =>
    inert(
      secrets.reduce((text, secret) => text.replaceAll(secret, "[secret]"), message)
        .slice(0, LONGEST_MESSAGE)
        .replace(STACK_FRAME, "")
        .replace(POSIX_PATH, "[path]")
        .replace(WINDOWS_PATH, "[path]"),
    );
}

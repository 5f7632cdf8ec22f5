import { BridgeError, messageOf } from "../../src/protocol/errors.ts";

/** Office's code for an error that came from Office, whichever of its two APIs raised it. */
export function hostCodeOf(error: unknown): string | undefined {
  if (error instanceof BridgeError || typeof error !== "object" || error === null) return undefined;
  return "code" in error ? String(error.code) : undefined;
}

export function isCellEditing(error: unknown): boolean {
  return hostCodeOf(error) === "InvalidOperationInCellEditMode";
}

export function isReplyTooLarge(error: unknown): boolean {
  return hostCodeOf(error) === "ResponsePayloadSizeLimitExceeded";
}

export function toBridgeError(error: unknown): BridgeError {
  if (error instanceof BridgeError) return error;
  const hostCode = hostCodeOf(error);
  if (hostCode === undefined) return new BridgeError("internal", `The add-in failed: ${messageOf(error)}.`);
  if (isCellEditing(error)) {
    return new BridgeError("busy", "The user is typing in a cell. Ask them to press Enter, then try again.", {
      hostCode,
    });
  }
  const said = `${String((error as Error).message).replace(/[.\s]+$/, "")} (${hostCode}).`;
  if (/PayloadSizeLimitExceeded|RangeExceedsLimit/.test(hostCode)) {
    return new BridgeError("too_large", `Office refused: ${said} Work on less at a time.`, { hostCode });
  }
  if (hostCode === "ApiNotFound") {
    return new BridgeError("unsupported", `This Office lacks an API: ${said} Use a newer Office.`, {
      hostCode,
    });
  }
  return new BridgeError("host_operation", `Office refused: ${said}`, { hostCode });
}

export function fromCallback<Value>(
  start: (callback: (result: Office.AsyncResult<Value>) => void) => void,
): Promise<Value> {
  return new Promise((resolve, reject) =>
    start((result) =>
      result.status === Office.AsyncResultStatus.Succeeded ? resolve(result.value) : reject(result.error)
    )
  );
}

/** A failure that Office reports to the add-in; `code` is one of its `ErrorCodes`. */
export class HostError extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }
}

export function invalidArgument(message = "The argument is invalid or missing or has an incorrect format.") {
  return new HostError("InvalidArgument", message);
}

export function itemNotFound(): never {
  throw new HostError("ItemNotFound", "The requested resource doesn't exist.");
}

export function notImplemented(what: string): HostError {
  return new HostError("NotImplemented", `The simulator does not implement ${what}.`);
}

import type { Failure } from "../protocol/envelope.ts";
import { BridgeError, type ErrorCode, type ErrorFacts } from "../protocol/errors.ts";

type CodeClass<Code extends ErrorCode> = new (
  message: string,
  facts?: ErrorFacts,
) => BridgeError & { readonly code: Code };

function withCode<Code extends ErrorCode>(code: Code): CodeClass<Code> {
  return class extends BridgeError {
    declare readonly code: Code;

    constructor(message: string, facts?: ErrorFacts) {
      super(code, message, facts);
    }
  };
}

export class InvalidArgumentError extends withCode("invalid_argument") {}
export class ProtocolError extends withCode("protocol") {}
export class UnauthorizedError extends withCode("unauthorized") {}
export class ForbiddenError extends withCode("forbidden") {}
export class TargetNotFoundError extends withCode("target_not_found") {}
export class AmbiguousTargetError extends withCode("ambiguous_target") {}
export class WouldOverwriteError extends withCode("would_overwrite") {}
export class StaleContentError extends withCode("stale_content") {}
export class FileConflictError extends withCode("file_conflict") {}
export class TooLargeError extends withCode("too_large") {}
export class InternalError extends withCode("internal") {}
export class UnsupportedError extends withCode("unsupported") {}
export class HostOperationError extends withCode("host_operation") {}
export class OutcomeUnknownError extends withCode("outcome_unknown") {}
export class BusyError extends withCode("busy") {}
export class TimeoutError extends withCode("timeout") {}

const CLASSES: { [Code in ErrorCode]: CodeClass<Code> } = {
  invalid_argument: InvalidArgumentError,
  protocol: ProtocolError,
  unauthorized: UnauthorizedError,
  forbidden: ForbiddenError,
  target_not_found: TargetNotFoundError,
  ambiguous_target: AmbiguousTargetError,
  would_overwrite: WouldOverwriteError,
  stale_content: StaleContentError,
  file_conflict: FileConflictError,
  too_large: TooLargeError,
  internal: InternalError,
  unsupported: UnsupportedError,
  host_operation: HostOperationError,
  outcome_unknown: OutcomeUnknownError,
  busy: BusyError,
  timeout: TimeoutError,
};

/** The error whose `String` is the failure's `error`. */
export function errorOf({ error, error_code, host_code, step }: Failure): BridgeError {
  const ErrorClass = CLASSES[error_code] ?? InternalError;
  return new ErrorClass(error.replace(/^\w+Error: /, ""), { hostCode: host_code, step });
}

/** No usable bridge answered. `reason` tells a stopped bridge from another program and from an old bridge. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
  readonly reason: "down" | "foreign" | "outdated";

  constructor(reason: ConnectionError["reason"], port: number) {
    super(
      {
        down: `No bridge answers on port ${port}. Start one with: office-bridge serve`,
        foreign: `Port ${port} is held by a program that is not office-bridge. ` +
          "Choose another with --port or PI_OFFICE_BRIDGE_PORT.",
        outdated:
          `The bridge on port ${port} is too old for this client. Update office-bridge and start it again.`,
      }[reason],
    );
    this.reason = reason;
  }
}

export const ERROR_STATUS = {
  invalid_argument: 400,
  protocol: 400,
  unauthorized: 401,
  forbidden: 403,
  target_not_found: 404,
  ambiguous_target: 409,
  would_overwrite: 409,
  stale_content: 409,
  file_conflict: 409,
  too_large: 413,
  internal: 500,
  unsupported: 501,
  host_operation: 502,
  outcome_unknown: 502,
  busy: 503,
  timeout: 504,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorFacts {
  /** Office's own error code. */
  hostCode?: string;
  /** The batch step that failed, from 1. */
  step?: number;
  cause?: unknown;
}

export function isErrorCode(code: unknown): code is ErrorCode {
  return typeof code === "string" && Object.hasOwn(ERROR_STATUS, code);
}

/** A failure with a code. Its message says what happened, whether the document changed and what to do. */
export class BridgeError extends Error {
  readonly code: ErrorCode;
  readonly hostCode?: string;
  readonly step?: number;

  constructor(code: ErrorCode, message: string, { hostCode, step, cause }: ErrorFacts = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.name = `${code.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}Error`;
    this.code = code;
    this.hostCode = hostCode;
    this.step = step;
  }

  /** The same failure, with more said after its message. */
  adding(sentence: string): BridgeError {
    return new BridgeError(this.code, `${this.message} ${sentence}`, this);
  }

  /** The same failure, blamed on a batch step. */
  atStep(step: number, operation: string): BridgeError {
    const { code, hostCode, cause } = this;
    return new BridgeError(code, `Step ${step} (${operation}): ${this.message}`, { hostCode, cause, step });
  }
}

export const UNCHANGED = "Nothing was changed.";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

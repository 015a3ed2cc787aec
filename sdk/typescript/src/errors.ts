/** What the server says of an error, beside its code. */
export interface Details {
  field?: string;
  index?: number;
  bound?: string;
  limit?: number;
  retryAfter?: number;
}

/** The base of every error. Thrown itself when the server failed in a way that it does not explain. */
export class KithError extends Error {
  override readonly name: string = "KithError";
  readonly code: string = "INTERNAL";
  /** The argument to change. */
  readonly field?: string;
  /** The position of the refused item in a list. */
  readonly index?: number;
  /** Which limit was passed, and its value. */
  readonly bound?: string;
  readonly limit?: number;
  /** The seconds for which the server asked to be left alone. */
  readonly retryAfter?: number;

  constructor(message: string, { field, index, bound, limit, retryAfter }: Details = {}, options?: ErrorOptions) {
    super(message, options);
    Object.assign(this, { field, index, bound, limit, retryAfter });
  }
}

/** The key is missing, unknown, expired or revoked. */
export class Unauthenticated extends KithError {
  override readonly code = "UNAUTHENTICATED";
}

/** The key lacks a permission, or is bound to another agent. */
export class Forbidden extends KithError {
  override readonly code = "FORBIDDEN";
}

/** It does not exist, or the key may not read it. */
export class NotFound extends KithError {
  override readonly code = "NOT_FOUND";
}

/** An argument is wrong. */
export class Invalid extends KithError {
  override readonly code = "INVALID";
}

/** The call does not fit the present state. */
export class Conflict extends KithError {
  override readonly code = "CONFLICT";
}

/** Something is larger than the server allows. */
export class LimitExceeded extends KithError {
  override readonly code = "LIMIT_EXCEEDED";
}

/** The key sent too many requests, and waiting did not help. */
export class RateLimited extends KithError {
  override readonly code = "RATE_LIMITED";
}

/** Kith gave no answer, or cannot serve for now. A write that ends this way may have happened. */
export class Unavailable extends KithError {
  override readonly code = "UNAVAILABLE";
}

const CODES = ["ok", "argument", "not_found", "memory", "limit", "format", "io"] as const;
export type ErrorCode = Exclude<(typeof CODES)[number], "ok">;

/** A call failed, and changed nothing. */
export class CaromError extends Error {
  override name = "CaromError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  static fromStatus(status: number, message: string): CaromError {
    return new CaromError(CODES[status] as ErrorCode, message);
  }

  get status(): number {
    return CODES.indexOf(this.code);
  }
}

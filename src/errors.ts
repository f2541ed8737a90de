/** A mistake or condition that the user can mend. Any other error is a bug. */
export class UserError extends Error {
  override readonly name: string = "UserError";

  /**
   * @param message What went wrong, naming the input that caused it.
   * @param hint The next step. It never recommends a destructive command.
   */
  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** The thing named does not exist. */
export class NotFoundError extends UserError {
  override readonly name: string = "NotFoundError";
}

/** A write rested on something that someone has changed since. */
export class ChangedError extends UserError {
  override readonly name: string = "ChangedError";

  /** @param current That thing as it is now. */
  constructor(
    message: string,
    hint: string,
    readonly current: object,
  ) {
    super(message, hint);
  }
}

/** The code of a system or SQLite error, such as `ENOENT`. */
export function errorCode(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? "");
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

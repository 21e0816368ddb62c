/** The input is too large, deep or slow to check. The file gets one `limit` finding, and the run goes on. */
export class LimitError extends Error {
  constructor(
    message: string,
    readonly offset = 0,
  ) {
    super(message);
  }
}

/** For faults in the data, which may number millions. Capturing a stack trace would take most of the time. */
export class StacklessError extends Error {
  constructor(message?: string) {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = limit;
  }
}

/** A file that is being read a part at a time must be read whole. The message says why. */
export class NeedsWholeFile extends Error {}

/** The run could not start. The message tells the user what to do. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/**
 * The result of `run`, or undefined if bad input or the system makes it throw. An error that indicates a bug in this
 * program is rethrown, unless its class is `expected`.
 */
export function orUndefined<Result>(run: () => Result, expected?: ErrorConstructor): Result | undefined {
  try {
    return run();
  } catch (error) {
    // Node gives its own TypeErrors a code, such as the one for an invalid URL.
    const hasInputCode = errorCode(error) !== undefined && errorCode(error) !== 'ERR_INVALID_ARG_TYPE';
    const isBug = error instanceof ReferenceError || (error instanceof TypeError && !hasInputCode);
    if (isBug && !(expected && error instanceof expected)) throw error;
    return undefined;
  }
}

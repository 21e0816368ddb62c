/** The input is too large, deep or slow to check. Its file gets one `limit` finding and the run goes on. */
export class LimitError extends Error {
  constructor(
    message: string,
    readonly offset = 0,
  ) {
    super(message);
  }
}

/** For faults in the data, which may come by the million. A stack trace would take longer than all the rest. */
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

/** The run could not start. The message is for the person, and says what to do. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** The result of `run`, or undefined if it throws. */
export function quietly<Result>(run: () => Result): Result | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}

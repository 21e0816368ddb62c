/** Runs at most so many tasks at once, in the order that they were given. */
export class Pool {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((admit) => this.waiting.push(admit));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}

/** As Promise.all, but a failure stops the others and waits for them, so that each has cleaned up. */
export async function allOrNothing<Result>(
  tasks: readonly Promise<Result>[],
  stop: AbortController,
): Promise<Result[]> {
  await Promise.all(tasks.map((task) => task.catch((error: unknown) => stop.abort(error))));
  stop.signal.throwIfAborted();
  return Promise.all(tasks);
}

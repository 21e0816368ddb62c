/** Limits how many tasks run at once. Tasks start in the order given. */
export class Pool {
  private readonly waiting: (() => void)[] = [];

  constructor(private freeSlots: number) {}

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.freeSlots > 0) this.freeSlots--;
    else await new Promise<void>((admit) => this.waiting.push(admit));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.freeSlots++;
    }
  }
}

/** Like Promise.all, but a failure aborts the other tasks, and waits for them to clean up. */
export async function allOrAbort<Result>(tasks: readonly Promise<Result>[], stop: AbortController): Promise<Result[]> {
  await Promise.all(tasks.map((task) => task.catch((error: unknown) => stop.abort(error))));
  stop.signal.throwIfAborted();
  return Promise.all(tasks);
}

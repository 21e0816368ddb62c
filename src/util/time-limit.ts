import { Script } from 'node:vm';
import { elapsedMs } from './clock.js';
import { errorCode } from './errors.js';

/** Starting the timer costs as much as checking a small file, so one timer covers a slice of many items. */
const SLICE_MS = 100;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** The timed script calls its work through a global. A separate vm context would cost more than a small check. */
const RUN_SLICE_KEY = Symbol.for('contract-check.slice');

interface TimedWork<Item> {
  /** Return 'unfinished' to be called again with the same item. The time limit then restarts. */
  run(item: Item): unknown;
  /** The item took longer than the limit, and was stopped wherever it was: no `finally` has run. */
  timedOut(item: Item, seconds: number): void;
  /** Called between slices. */
  progress?(done: number): void;
}

/** Runs each item under a time limit, in seconds. Only `vm` can interrupt a regex that backtracks endlessly. */
export function runWithTimeLimit<Item>(
  items: readonly Item[],
  limit: number | ((next: Item) => number),
  work: TimedWork<Item>,
): void {
  let next = 0;
  let isBusy = false;
  const runSlice = (): void => {
    const end = elapsedMs() + SLICE_MS;
    do {
      isBusy = true;
      const result = work.run(items[next] as Item);
      isBusy = false;
      if (result !== 'unfinished') next++;
    } while (next < items.length && elapsedMs() < end);
  };
  const script = new Script(`globalThis[Symbol.for('${RUN_SLICE_KEY.description}')]()`);
  while (next < items.length) {
    const seconds = typeof limit === 'number' ? limit : Math.max(0, limit(items[next] as Item));
    // An item may start as late as SLICE_MS into the slice, and must still get its full limit.
    const timeout = Math.min(Math.ceil(seconds * 1000) + SLICE_MS, MAX_TIMEOUT_MS);
    try {
      Reflect.set(globalThis, RUN_SLICE_KEY, runSlice);
      script.runInThisContext({ timeout, displayErrors: false });
    } catch (error) {
      if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      if (isBusy) work.timedOut(items[next++] as Item, seconds);
    } finally {
      Reflect.deleteProperty(globalThis, RUN_SLICE_KEY);
    }
    work.progress?.(next);
  }
}

// A file within its size limit can still expand past the heap, and Node would then end the whole run.

import type * as V8 from 'node:v8';
import { LimitError } from './errors.js';

/** Reading the heap's size loads node:v8, so it is read only after this many steps. */
const STEPS_BETWEEN_LOOKS = 50_000;
const SURELY_FITS = 22 * 1024 * 1024;
const USABLE_SHARE = 0.7;

function heap(): { used: number; limit: number } {
  const { used_heap_size: used, heap_size_limit: limit } = (require('node:v8') as typeof V8).getHeapStatistics();
  // V8's limit includes the young generation, which cannot hold long-lived data and may be most of a small heap.
  return { used, limit: Math.min(limit, chosenHeapBytes()) };
}

function chosenHeapBytes(): number {
  const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
  const megabytes = Number([...options.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1]);
  return megabytes > 0 ? megabytes * 1024 * 1024 : Number.POSITIVE_INFINITY;
}

function outOfMemory(): LimitError {
  return new LimitError(
    'checking it needs more memory than Node has; split the file, or raise --max-old-space-size in NODE_OPTIONS',
  );
}

/** For work whose size is known before it starts. Throws a LimitError. */
export function demandMemory(bytes: number): void {
  if (bytes > SURELY_FITS && bytes > heap().limit * USABLE_SHARE) throw outOfMemory();
}

/** For work that grows step by step. */
export class MemoryWatch {
  private steps = 0;
  private least = Number.POSITIVE_INFINITY;

  /** Throws a LimitError when the heap is nearly full. */
  step(count = 1): void {
    this.steps += count;
    if (this.steps < STEPS_BETWEEN_LOOKS) return;
    this.steps = 0;
    const { used, limit } = heap();
    this.least = Math.min(this.least, used);
    // Memory that was in use before this file may be garbage from the last one, so only growth counts.
    if (used > limit * USABLE_SHARE && used - this.least > limit / 10) {
      this.least = Number.POSITIVE_INFINITY;
      throw outOfMemory();
    }
  }
}

// A file within its size limit can still expand past the heap, and Node would then end the whole run.

import type * as V8 from 'node:v8';
import { LimitError } from './errors.js';

/** Asking costs a module's loading, so small work never does. */
const STEPS_BETWEEN_LOOKS = 50_000;
const SURELY_FITS = 64 * 1024 * 1024;
const USABLE_SHARE = 0.7;

function heap(): V8.HeapInfo {
  return (require('node:v8') as typeof V8).getHeapStatistics();
}

function outOfMemory(): LimitError {
  return new LimitError(
    'checking it needs more memory than Node has; split the file, or raise --max-old-space-size in NODE_OPTIONS',
  );
}

/** For work whose size is known before it starts. Throws a LimitError. */
export function demandMemory(bytes: number): void {
  if (bytes > SURELY_FITS && bytes > heap().heap_size_limit * USABLE_SHARE) throw outOfMemory();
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
    const { used_heap_size: used, heap_size_limit: limit } = heap();
    this.least = Math.min(this.least, used);
    // What was there from the start may be garbage from the file before.
    if (used > limit * USABLE_SHARE && used - this.least > limit / 10) {
      this.least = Number.POSITIVE_INFINITY;
      throw outOfMemory();
    }
  }
}

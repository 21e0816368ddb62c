// A file within its size limit can still expand past the heap, and Node would then end the whole run.

import type * as V8 from 'node:v8';
import { LimitError } from './errors.js';

/** Measuring the heap loads node:v8, which a small file should not pay for. */
const STEPS_BETWEEN_CHECKS = 50_000;
const ALWAYS_SAFE_BYTES = 22 * 1024 * 1024;
const USABLE_SHARE = 0.7;

function heap(): { used: number; limit: number } {
  const { used_heap_size: used, heap_size_limit: limit } = (require('node:v8') as typeof V8).getHeapStatistics();
  // V8's limit includes the young generation, which cannot hold long-lived data and may be most of a small heap.
  return { used, limit: Math.min(limit, configuredHeapBytes()) };
}

function configuredHeapBytes(): number {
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
  if (bytes > ALWAYS_SAFE_BYTES && bytes > heap().limit * USABLE_SHARE) throw outOfMemory();
}

/** For work that grows step by step. */
export class MemoryWatch {
  private steps = 0;
  private lowestUsed = Number.POSITIVE_INFINITY;

  /** Throws a LimitError when the heap is nearly full. */
  step(count = 1): void {
    this.steps += count;
    if (this.steps < STEPS_BETWEEN_CHECKS) return;
    this.steps = 0;
    const { used, limit } = heap();
    this.lowestUsed = Math.min(this.lowestUsed, used);
    // Memory that was already in use may be garbage from the previous file, so only growth counts.
    if (used > limit * USABLE_SHARE && used - this.lowestUsed > limit / 10) {
      this.lowestUsed = Number.POSITIVE_INFINITY;
      throw outOfMemory();
    }
  }
}

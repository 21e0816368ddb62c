/** A monotonic clock, in milliseconds. `performance.now()` would cost over 1 ms to load. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}

/** A monotonic clock, in milliseconds. `performance.now()` would cost over 1 ms to load. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}

/** As `toISOString`, which would load the local time zone, and cost a hook 1 ms. */
export function utcNow(): string {
  const now = new Date();
  const padded = (parts: number[]): string[] => parts.map((part) => String(part).padStart(2, '0'));
  const day = padded([now.getUTCFullYear(), now.getUTCMonth() + 1, now.getUTCDate()]).join('-');
  const time = padded([now.getUTCHours(), now.getUTCMinutes(), now.getUTCSeconds()]).join(':');
  return `${day}T${time}.${String(now.getUTCMilliseconds()).padStart(3, '0')}Z`;
}

export function utcToday(): string {
  return utcNow().slice(0, 10);
}

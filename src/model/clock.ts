/** Milliseconds that only ever go forward. The first use of `performance` loads modules for over one of them. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}

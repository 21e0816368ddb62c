import { changeTimeIn, statsOf } from './signature.js';
import type { Snapshot } from './snapshot.js';

// Most shell commands change nothing that matters, which the change times of the same files and folders can show.

/** Paths from a root, and their change times at the last look. Adding or removing an entry changes its folder. */
export interface CtimeSnapshot {
  readonly paths: readonly string[];
  readonly times: readonly number[];
}

/** A change within one tick of the file system's clock leaves the time as it was. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/** Undefined if anything changed within one clock tick of the scan, since a later change could then go unseen. */
export function ctimeSnapshotOf(root: string, snapshot: Snapshot, lookedAt: number): CtimeSnapshot | undefined {
  const paths = ['.', ...Object.keys(snapshot)];
  const times = paths.map((path) => changeTimeIn(snapshot[path]) ?? statsOf(`${root}/${path}`)?.ctimeMs ?? 0);
  const tick = times.every((time) => time % 1000 === 0) ? COARSE_TICK_MS : FINE_TICK_MS;
  return times.every((time) => time < lookedAt - tick) ? { paths, times } : undefined;
}

export function isUnchanged(root: string, { paths, times }: CtimeSnapshot): boolean {
  return paths.every((path, index) => (statsOf(`${root}/${path}`)?.ctimeMs ?? 0) === times[index]);
}

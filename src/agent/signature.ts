import { lstatSync, type Stats, statSync } from 'node:fs';

/** The signature of something whose content is not tracked, such as a folder. */
export const PRESENT = 'present';

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty if there is no such file. */
export function signatureOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.mtimeMs}:${stats.size} ${stats.mode}:${stats.nlink} ${stats.ctimeMs}` : '';
}

/** Whether the content changed. The ctime shows a write that restores the mtime, unless mode or links changed too. */
export function isRewritten(before: string, after: string): boolean {
  if (before === after) return false;
  const [[content, inode], [newContent, newInode]] = [before.split(' '), after.split(' ')];
  return content !== newContent || inode === newInode;
}

/** A change within one tick of the file system's clock leaves the time as it was. */
const FINE_TICK_MS = 20;
export const COARSE_TICK_MS = 2000;

/** Changes whenever a name is added to or removed from the folder. Empty while a further change could go unseen. */
export function stampOf(folder: string): string {
  const now = Date.now();
  const stats = statsOf(folder);
  if (!stats) return '';
  const tick = stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return stats.ctimeMs < now - tick ? `${stats.ino} ${Math.floor(stats.ctimeMs)}` : '';
}

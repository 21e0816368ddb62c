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

/**
 * Whether the content changed. The ctime reveals a write that restores the mtime, unless a chmod or hard link explains
 * it.
 */
export function isRewritten(before: string, after: string): boolean {
  if (before === after || before === PRESENT || after === PRESENT) return false;
  const [[content, inode], [newContent, newInode]] = [before.split(' '), after.split(' ')];
  return content !== newContent || inode === newInode;
}

export function changeTimeIn(signature: string | undefined): number | undefined {
  return signature && signature !== PRESENT ? Number(signature.slice(signature.lastIndexOf(' '))) : undefined;
}

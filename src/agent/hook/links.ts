import { dirname, join, relative } from 'node:path';
import { rootAbove } from '../../contract/discover.js';
import { disk } from '../../files/disk.js';

/** Resolves the links above the path's root, and no link below the root, so that a root always has the same name. */
export function withRealRoot(path: string): string {
  const real = disk.realPath(path) ?? path;
  const root = real === path ? undefined : rootAbove(path);
  return root === undefined ? real : join(disk.realPath(root) ?? root, relative(root, path));
}

/** A write through a link changes the file under both its names. */
export function spellingsOf(file: string): string[] {
  const named = join(withRealRoot(dirname(file)), relative(dirname(file), file));
  return [...new Set([named, disk.realPath(file) ?? named])];
}

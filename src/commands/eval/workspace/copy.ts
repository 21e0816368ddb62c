import { copyFileSync, mkdirSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { disk } from '../../../files/disk.js';
import { folderOf, pathWithin } from '../../../files/paths.js';
import { walkDisk } from '../../../files/walk.js';
import { InfraError } from '../finding.js';

/** Every path below the folder, parents first. Links are not followed. */
export function pathsBelow(folder: string, isWanted: (path: string) => boolean = () => true): string[] {
  return walkDisk(folder, isWanted)
    .map(({ path }) => path)
    .filter((path) => isWanted(path));
}

/** Overwrites existing files. Links stay links, and pipes and sockets are skipped. */
export function copyPaths(from: string, to: string, paths: readonly string[] = pathsBelow(from)): void {
  mkdirSync(to, { recursive: true });
  for (const path of paths) {
    const [source, target] = [join(from, path), join(to, path)];
    const kind = disk.kindOf(source);
    if (kind === undefined || kind === 'special') continue;
    makeFolder(to, kind === 'folder' ? path : folderOf(path));
    if (kind === 'folder') continue;
    rmSync(target, { recursive: true, force: true });
    if (kind === 'link') symlinkSync(portableLink(from, source), target);
    else copyFileSync(source, target);
  }
}

export function putFile(to: string, path: string, text: string): void {
  makeFolder(to, folderOf(path));
  rmSync(join(to, path), { recursive: true, force: true });
  writeFileSync(join(to, path), text);
}

/** Never follows a link out of `top`, which could lead into the real project. */
function makeFolder(top: string, path: string): void {
  if (path === '') return;
  makeFolder(top, folderOf(path));
  const folder = join(top, path);
  const kind = disk.kindOf(folder);
  if (kind === undefined) mkdirSync(folder);
  else if (kind === 'link' && pathWithin(top, disk.realPath(folder) ?? dirname(top)) === undefined)
    throw new InfraError(`${path} is a link that leaves the workspace, so no file can be put below it`);
}

/** An absolute link into the original would let the agent write there. */
function portableLink(from: string, link: string): string {
  const target = readlinkSync(link);
  return isAbsolute(target) && pathWithin(from, target) !== undefined ? relative(dirname(link), target) || '.' : target;
}

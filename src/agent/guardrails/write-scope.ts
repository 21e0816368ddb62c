import { readlinkSync, statSync } from 'node:fs';
import type * as Os from 'node:os';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import type { GlobList } from '../../contract/contract.js';
import { disk } from '../../files/disk.js';
import { folderOf } from '../../files/paths.js';
import { orUndefined } from '../../util/errors.js';
import type { Glob } from '../../util/glob.js';

const MAX_LINKS = 40;

/** Where a write to the path lands, taking each link and `..` in turn as the system does. A link may dangle. */
function writeTarget(path: string, links = 0): string {
  if (dirname(path) === path) return path;
  const own = join(writeTarget(dirname(path), links), basename(path));
  const target = links < MAX_LINKS ? orUndefined(() => readlinkSync(own)) : undefined;
  if (target === undefined) return disk.realPath(own) ?? own;
  return writeTarget(isAbsolute(target) ? target : dirname(own) + sep + target, links + 1);
}

/**
 * Every file that a write to the path could reach. `link/..` differs by whether the client normalises the path first.
 */
export function writeTargetsOf(path: string, cwd: string): string[] {
  const whole = isAbsolute(path) ? path : cwd + sep + path;
  const atHome = /^~[\\/]/.test(path) ? [(require('node:os') as typeof Os).homedir() + path.slice(1)] : [];
  return [...new Set([whole, resolve(whole), ...atHome].map((each) => writeTarget(each)))];
}

/** Whether the file system ignores case. The file must exist, and have a letter in its name. */
export function ignoresCase(file: string): boolean {
  const name = basename(file);
  const other = join(dirname(file), name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase());
  return orUndefined(() => statSync(other, { bigint: true }).ino === statSync(file, { bigint: true }).ino) === true;
}

/** The last glob to match the path or a parent folder decides. If the list starts with `!`, the default is to allow. */
export function isInScope(scope: GlobList, path: string, isCaseless: boolean): boolean {
  const matches = (glob: Glob, each: string): boolean =>
    glob.matches(each) || (each !== '' && matches(glob, folderOf(each)));
  const decisive = scope.findLast(
    ({ glob }) => matches(glob, path) || (isCaseless && matches(glob.inLowerCase(), path.toLowerCase())),
  );
  return decisive ? !decisive.isNegated : scope[0]?.isNegated === true;
}

// Which files other programs hold open for writing.

import { constants, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { childProcess } from '../../util/child-process.js';
import { orUndefined } from '../../util/errors.js';

/** `appends` if every writer appends, and `at a position` if any continues where it left off, as under `>`. */
export type WriteMode = 'appends' | 'at a position';

/** Takes real paths. Windows has no such list, but there the shell's redirections lock the file. */
export function writersOf(files: readonly string[]): Map<string, WriteMode> {
  const writers = new Map<string, WriteMode>();
  const open = files.length === 0 ? [] : process.platform === 'linux' ? fromProc(new Set(files)) : fromLsof(files);
  for (const [file, writeMode] of open) if (writers.get(file) !== 'at a position') writers.set(file, writeMode);
  return writers;
}

function* fromProc(files: ReadonlySet<string>): Generator<[string, WriteMode]> {
  const list = (folder: string): string[] =>
    orUndefined(() => readdirSync(folder))?.filter((name) => /^\d+$/.test(name)) ?? [];
  for (const pid of list('/proc'))
    for (const descriptor of list(`/proc/${pid}/fd`)) {
      const file = orUndefined(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? '';
      const info = files.has(file) && orUndefined(() => readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, 'utf8'));
      const flags = Number.parseInt((info && /^flags:\s*(\d+)/m.exec(info)?.[1]) || '0', 8);
      if (flags & (constants.O_WRONLY | constants.O_RDWR))
        yield [file, flags & constants.O_APPEND ? 'appends' : 'at a position'];
    }
}

/** Not every lsof tells which writers append, so each writer counts as `at a position`. */
function fromLsof(files: readonly string[]): [string, WriteMode][] {
  const { stdout } = childProcess().spawnSync('lsof', ['-Fan', '--', ...files], { encoding: 'utf8', timeout: 2000 });
  return Array.from((stdout ?? '').matchAll(/^a[wu]\nn(.*)/gm), ([, file = '']) => [file, 'at a position']);
}

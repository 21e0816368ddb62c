// Which files other programs hold open for writing.

import type * as ChildProcess from 'node:child_process';
import { constants, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { orUndefined } from '../../util/errors.js';

/** `appends` if each of them writes at the end, and `at a position` if one writes where it left off, as under `>`. */
export type Writing = 'appends' | 'at a position';

/** Takes real paths. Windows has no such list, but there the shell's redirections lock the file. */
export function writersOf(files: readonly string[]): Map<string, Writing> {
  const writers = new Map<string, Writing>();
  const open = files.length === 0 ? [] : process.platform === 'linux' ? fromProc(new Set(files)) : fromLsof(files);
  for (const [file, writing] of open) if (writers.get(file) !== 'at a position') writers.set(file, writing);
  return writers;
}

function* fromProc(files: ReadonlySet<string>): Generator<[string, Writing]> {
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

/** Not every lsof tells who appends, so each writer counts as the worse kind. */
function fromLsof(files: readonly string[]): [string, Writing][] {
  const { spawnSync } = require('node:child_process') as typeof ChildProcess;
  const { stdout } = spawnSync('lsof', ['-Fan', '--', ...files], { encoding: 'utf8', timeout: 2000 });
  return Array.from((stdout ?? '').matchAll(/^a[wu]\nn(.*)/gm), ([, file = '']) => [file, 'at a position']);
}

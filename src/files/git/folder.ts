import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { orUndefined } from '../../util/errors.js';
import { disk } from '../disk.js';
import { repositoryAbove } from './run.js';

// Reads what git keeps beside a work tree. Starts no process.

/** The folder of the work tree's own HEAD. A linked worktree names that folder in a file. */
export function gitFolderOf(top: string): string {
  const path = join(top, '.git');
  const named = disk.kindOf(path) === 'file' ? /^gitdir: (.*)/.exec(textOf(path))?.[1] : undefined;
  return named === undefined ? path : resolve(top, named);
}

export function reflogFileOf(top: string): string {
  return join(gitFolderOf(top), 'logs', 'HEAD');
}

/** The tops of the repository's linked worktrees that were added after `time`. */
export function worktreesAddedAfter(top: string, time: number): string[] {
  const own = gitFolderOf(top);
  const folder = join(basename(dirname(own)) === 'worktrees' ? dirname(dirname(own)) : own, 'worktrees');
  return (disk.kindOf(folder) ? (orUndefined(() => readdirSync(folder)) ?? []) : []).flatMap((name) => {
    const file = join(folder, name, 'gitdir');
    const isNew = (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time - 1;
    return isNew ? dirname(resolve(folder, name, textOf(file).trimEnd())) : [];
  });
}

function textOf(file: string): string {
  return orUndefined(() => readFileSync(file, 'utf8')) ?? '';
}

/** Undefined outside a repository. */
export function reflogSizeOf(folder: string): number | undefined {
  const top = repositoryAbove(folder);
  return top === undefined
    ? undefined
    : (orUndefined(() => statSync(reflogFileOf(top), { throwIfNoEntry: false })?.size) ?? 0);
}

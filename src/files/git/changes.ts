import { join, sep } from 'node:path';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import { pathWithin } from '../paths.js';
import type { FileSource } from '../source.js';
import { askGit, gitNames, NAMES_ONLY, workTreeOf } from './run.js';

/** All paths are absolute. */
export interface GitChanges {
  /** What was written or deleted. */
  readonly changed: readonly string[];
  /** In a merge, what changed against each of the other parents. */
  readonly changedFromOthers?: readonly (readonly string[])[];
  /** Set if some files are not checked out. */
  readonly isSparse?: boolean;
  /** Every file of the repository, changed or not. */
  readonly files: readonly string[];
  readonly links: readonly string[];
}

export const LINK_MODE = '120000';

/** What differs between the working tree and its merge base with `ref`, untracked files included. */
export function changesSince(ref: string, cwd: string): GitChanges & { readonly top: string; readonly base: string } {
  const top = workTreeOf(cwd);
  const commit = askGit(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  const base = commit && askGit(top, ['merge-base', commit, 'HEAD']);
  if (!base) {
    const isShallow = askGit(top, ['rev-parse', '--is-shallow-repository']) === 'true';
    const cause = commit ? 'has no commit in common with HEAD' : 'names no commit here';
    const advice = isShallow ? '; this clone is shallow, so fetch its history (in GitHub Actions, fetch-depth: 0)' : '';
    throw new SetupError(`--since ${escapeControls(ref)} ${cause}${advice}`);
  }
  const absolute = (paths: readonly string[]): string[] => paths.map((path) => join(top, path.replace(/\/$/, '')));
  const untracked = absolute(gitNames(top, ['ls-files', '-z', '--others', '--exclude-standard']));
  const tracked = gitNames(top, ['ls-files', '-z', '-t', '--stage']);
  const pathsOf = (lines: readonly string[]): string[] =>
    absolute(lines.map((line) => line.slice(line.indexOf('\t') + 1)));
  return {
    top,
    base,
    changed: [...absolute(gitNames(top, ['diff', ...NAMES_ONLY, base, '--'])), ...untracked],
    files: [...pathsOf(tracked), ...untracked],
    links: pathsOf(tracked.filter((line) => line.startsWith(LINK_MODE, 2))),
    isSparse: tracked.some((line) => line.startsWith('S ')),
  };
}

/** The changed paths, and the other names that links give them. */
export function withAliases(changed: readonly string[], links: readonly string[], source: FileSource): string[] {
  const targets = links.flatMap((link) => {
    const target = source.realPath(link);
    // A link to one of its own parent folders would give endless aliases.
    return target === undefined || pathWithin(target, link) !== undefined ? [] : { link, target };
  });
  const namesOf = (path: string, unused: typeof targets): string[] => [
    path,
    ...unused.flatMap((each) =>
      `${path}${sep}`.startsWith(each.target + sep)
        ? namesOf(
            each.link + path.slice(each.target.length),
            unused.filter((other) => other !== each),
          )
        : [],
    ),
  ];
  return [...new Set(changed.flatMap((path) => namesOf(path, targets)))];
}

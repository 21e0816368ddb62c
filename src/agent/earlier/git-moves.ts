import { join } from 'node:path';
import { disk } from '../../files/disk.js';
import { gitFolderOf, reflogFileOf } from '../../files/git/folder.js';
import { askGit } from '../../files/git/run.js';
import { mergeHeads } from '../../files/git/staged.js';
import { slicesOf } from '../../files/source.js';
import { orUndefined } from '../../util/errors.js';
import { statsOf } from '../signature.js';
import { gitVersion } from './git-versions.js';
import { A_FOLDER, type Version } from './version.js';

// What git brought into a work tree during a turn, from commits that the agent did not make.

/** By absolute path, the versions from which and to which a move took each file. */
export type GitMove = ReadonlyMap<string, readonly [from: Version, to: Version]>;

interface ReflogLine {
  readonly old: string;
  readonly commit: string;
  readonly message: string;
}

/** The messages of the lines that make a commit. The others move HEAD to a commit that exists. */
const MAKES_COMMIT =
  /^(?:commit|revert|cherry-pick|am)\b(?!.*: fast-forward$)|^[^:]*\((?:pick|reword|edit|squash|fixup|continue|merge)\)|: Merge made by/;

function reflogOf(top: string, start: number): ReflogLine[] {
  const file = reflogFileOf(top);
  const length = (statsOf(file)?.size ?? 0) - start;
  const text = length > 0 ? String(orUndefined(() => slicesOf(disk, file)(start, length)) ?? '') : '';
  return Array.from(
    text.matchAll(/^([\da-f]{40,}) ([\da-f]{40,}) [^\t\n]*\t?(.*)/gm),
    ([, old = '', commit = '', message = '']) => ({
      old,
      commit,
      message,
    }),
  );
}

/** The commit that a new worktree or clone was made from. */
export function firstCommitOf(top: string): string | undefined {
  const [first] = reflogOf(top, 0);
  return first && !MAKES_COMMIT.test(first.message) ? first.commit : undefined;
}

/**
 * The moves since `time`, when the reflog had `size` bytes: to another branch, and then whatever was pulled, merged in or rebased
 * onto. A move back along the same branch is not among them, so the loss of its commits counts.
 */
export function movesSince(top: string, size: number, time: number): GitMove[] {
  const lines = reflogOf(top, size).filter(({ old }) => /[^0]/.test(old));
  const own = new Set(lines.flatMap(({ commit, message }) => (MAKES_COMMIT.test(message) ? commit : [])));
  const merging = statsOf(join(gitFolderOf(top), 'MERGE_HEAD')) ? mergeHeads(top) : [];
  const isPlain = ({ old, commit, message }: ReflogLine): boolean =>
    old === commit || /^commit(?! \(merge)/.test(message);
  if (merging.length === 0 && lines.every(isPlain)) return [];

  const heads = [lines.at(-1)?.commit ?? 'HEAD', ...merging];
  // A commit that is this new and was not fetched was made here, such as in a worktree that has its own reflog.
  const fetched = [
    '--not',
    '--remotes',
    ...(statsOf(join(gitFolderOf(top), 'FETCH_HEAD'))?.size ? ['FETCH_HEAD'] : []),
  ];
  const recent = askGit(top, ['rev-list', `--max-age=${Math.floor(time / 1000) + 1}`, ...heads, ...fetched, '--']);
  for (const commit of recent?.match(/\w+/g) ?? []) own.add(commit);
  const parentLines = own.size > 0 ? askGit(top, ['rev-list', '--no-walk', '--parents', ...own]) : undefined;
  const parents = new Map(parentLines?.split('\n').map((line) => [line.split(' ')[0], line.split(' ').slice(1)]));
  /** The nearest commits that the agent did not make, the first parent's first. */
  const foundationsOf = (commit: string): string[] => {
    const reached = new Set<string>();
    const visit = (each: string): void => {
      if (!reached.has(each) && reached.add(each)) for (const parent of parents.get(each) ?? []) visit(parent);
    };
    visit(commit);
    return [...reached].filter((each) => !own.has(each));
  };
  const start = lines[0]?.old ?? 'HEAD';
  const switched = lines.findLast(({ message }) => /^checkout: moving from (\S+) to (?!\1$)/.test(message));
  const branch = (switched && foundationsOf(switched.commit)[0]) ?? start;
  const tips = new Set(heads.flatMap(foundationsOf));
  const steps = [[start, branch], ...Array.from(tips, (tip) => [askGit(top, ['merge-base', branch, tip]), tip])];
  return steps.flatMap(([from, to]) => (from && to && from !== to ? [differenceBetween(top, from, to)] : []));
}

function differenceBetween(top: string, from: string, to: string): GitMove {
  const listing = askGit(top, ['diff-tree', '-r', '-z', '--no-renames', '--no-abbrev', from, to]) ?? '';
  const lines = listing.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g);
  return new Map(
    Array.from(lines, ([, oldMode = '', mode = '', oldBlob = '', blob = '', path = '']) => {
      const file = join(top, path);
      return [file, [gitVersion(oldMode, oldBlob, file), gitVersion(mode, blob, file)]] as const;
    }),
  );
}

/** The version of each file of a commit, by absolute path. */
export function versionsAt(top: string, commit: string): (file: string) => Version {
  const entries = new Map(
    askGit(top, ['ls-tree', '-r', '-t', '-z', commit])
      ?.split('\0')
      .map((line) => [join(top, line.slice(line.indexOf('\t') + 1)), line.split(/[ \t]/)]),
  );
  return (file) => {
    const [mode = '0', type, blob = ''] = entries.get(file) ?? [];
    return file === top || type === 'tree' ? A_FOLDER : gitVersion(mode, blob, file);
  };
}

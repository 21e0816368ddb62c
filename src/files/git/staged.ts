import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { escapeControls } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import type { GitChanges } from './changes.js';
import { askGit, gitNames, NAMES_ONLY, workTreeOf } from './run.js';
import { GitTree } from './tree.js';

/** The files in git's index, which `GIT_INDEX_FILE` may name. */
export function gitIndex(cwd: string): GitTree {
  const top = workTreeOf(cwd);
  // `git add -N` puts a name in the index that the commit will not have.
  const intentToAdd = new Set(
    gitNames(top, ['diff-files', '--diff-filter=A', '--ita-invisible-in-index', ...NAMES_ONLY]),
  );
  const entries = gitNames(top, ['ls-files', '-t', '--stage', '-z']).map((line) => {
    const path = line.slice(line.indexOf('\t') + 1);
    const [tag, mode = '', id = '', stage] = line.split(/[ \t]/);
    if (stage !== '0') throw new SetupError(`${escapeControls(path)} has a merge conflict; resolve it first`);
    return { path, mode, id, isSparse: tag === 'S' };
  });
  return new GitTree(
    top,
    entries.filter(({ path }) => !intentToAdd.has(path)),
  );
}

/** What differs between the index and HEAD. Before the first commit, everything. */
export function stagedChanges(index: GitTree): GitChanges {
  const { top } = index;
  const differing = (...commit: string[]): string[] =>
    gitNames(top, ['diff', '--cached', ...NAMES_ONLY, ...commit, '--']).map((path) => join(top, path));
  return {
    changed: differing(),
    changedFromOthers: mergeHeads(top).map((head) => differing(head)),
    files: index.paths(),
    links: index.paths(({ isLink }) => isLink),
  };
}

/** The commits that are being merged into HEAD. */
export function mergeHeads(top: string): string[] {
  // When git runs `pre-merge-commit`, it has not written MERGE_HEAD yet.
  const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_([\da-f]+)$/.exec(name)?.[1] ?? []);
  const file = resolve(top, askGit(top, ['rev-parse', '--git-path', 'MERGE_HEAD']) ?? '');
  return orUndefined(() => readFileSync(file, 'utf8').match(/^[\da-f]+$/gm)) ?? named;
}

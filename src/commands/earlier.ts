// Where a command takes the earlier version from. Git is asked only once a rule or a finding needs that version.

import { resolve } from 'node:path';
import type { Project } from '../engine/project.js';
import type { EarlierVersion, FindEarlier } from '../expressions/inputs.js';
import { disk } from '../files/disk.js';
import { askGit, git, gitNames, repositoryAbove, workTreeOf } from '../files/git/run.js';
import { mergeHeads } from '../files/git/staged.js';
import { commitTree } from '../files/git/tree.js';
import { relocated } from '../files/overlay.js';
import { holdersOf, pathFrom } from '../files/paths.js';
import { targetKind } from '../files/source.js';
import { earlierOfFixture } from '../fixtures/fixture.js';
import { escapeControls } from '../model/wording.js';
import { orUndefined, SetupError } from '../util/errors.js';
import { once } from '../util/once.js';

/** `HEAD` of the repository that holds each root. A fixture has its own earlier version. */
export function fromHead(): FindEarlier {
  const byTop = new Map<string, EarlierVersion | undefined>();
  return (root, isFixture) => {
    if (isFixture) return earlierOfFixture(root);
    const top = process.env.GIT_WORK_TREE ? workTreeOf(root) : repositoryAbove(root);
    if (top !== undefined && !byTop.has(top))
      byTop.set(
        top,
        orUndefined(() => atHead(top)),
      );
    return top === undefined ? undefined : byTop.get(top);
  };
}

export function fromCommit(top: string, commit: string): FindEarlier {
  return once(() => ({ source: commitTree(top, commit), mayLack: ignoredByGit(top) }));
}

/** `folder` stands for the root of the contract that the command starts under. */
export function fromFolder(folder: string, project: Project): FindEarlier {
  const from = resolve(project.cwd, folder);
  if (targetKind(disk, from) !== 'folder') throw new SetupError(`--before ${escapeControls(folder)} is not a folder`);
  const source = relocated(from, project.find(project.start)?.root ?? project.start);
  return () => ({ source });
}

/** Throws if git cannot read the repository. */
function atHead(top: string): EarlierVersion {
  const hasCommit = askGit(top, ['rev-parse', '--verify', '--quiet', 'HEAD']) !== undefined;
  if (!hasCommit) git(top, ['rev-parse', '--git-dir']);
  const merged = mergeHeads(top).map((head) => ({
    parent: commitTree(top, head),
    base: commitTree(top, askGit(top, ['merge-base', 'HEAD', head])),
  }));
  return { source: commitTree(top, hasCommit ? 'HEAD' : undefined), merged, mayLack: ignoredByGit(top) };
}

function ignoredByGit(top: string): (file: string) => boolean {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const ignored = once(() => new Set(gitNames(top, args).map((path) => path.replace(/\/$/, ''))));
  return (file) => {
    const path = pathFrom(top, file);
    return [path, ...holdersOf([path])].some((each) => ignored().has(each));
  };
}

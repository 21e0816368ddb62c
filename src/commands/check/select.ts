import { resolve } from 'node:path';
import type { Plan } from '../../engine/plan/plan.js';
import type { Project } from '../../engine/project.js';
import { disk } from '../../files/disk.js';
import { changesSince } from '../../files/git/changes.js';
import { GitIndex } from '../../files/git/staged.js';
import { filledIn, overlay } from '../../files/overlay.js';
import { targetKind } from '../../files/source.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import type { Host } from '../terminal.js';

/** The flags that say where the files to check come from. */
export interface FileSelection {
  readonly staged?: boolean;
  readonly preCommit?: boolean;
  readonly since?: string;
  readonly stdinPath?: string;
}

export function planFor(paths: readonly string[], flags: FileSelection, project: Project, host: Host): Plan {
  const { staged, preCommit, since, stdinPath } = flags;
  if (preCommit) return planPreCommit(paths, project);
  if (staged) return planStaged(paths, project);
  if (since !== undefined) return planSince(since, paths, project);
  if (stdinPath === undefined) return project.plan(paths);
  if (paths.length > 0) throw new SetupError('--stdin-path checks one file; leave out the other paths');
  const file = resolve(project.cwd, stdinPath);
  if (targetKind(disk, file) === 'folder')
    throw new SetupError(`--stdin-path names a file, and ${escapeControls(stdinPath)} is a folder`);
  return project.withSource(overlay(disk, new Map([[file, host.stdin()]]))).plan([stdinPath]);
}

function planStaged(paths: readonly string[], project: Project): Plan {
  const index = new GitIndex(project.cwd);
  return project.withSource(index).planCommit(index.staged(), paths);
}

function planSince(ref: string, paths: readonly string[], project: Project): Plan {
  const changes = changesSince(ref, project.cwd);
  const index = changes.isSparse ? new GitIndex(project.cwd) : undefined;
  return (index ? project.withSource(filledIn(disk, index, index.sparseFiles)) : project).planCommit(changes, paths);
}

/**
 * The pre-commit framework passes file names both in a commit and under `--all-files`, and omits deleted files. Git
 * sets GIT_INDEX_FILE only in a commit.
 */
function planPreCommit(paths: readonly string[], project: Project): Plan {
  const { cwd } = project;
  const folders = paths.filter((path) => disk.kindOf(resolve(cwd, path)) === 'folder');
  if (process.env.GIT_INDEX_FILE || folders.length === paths.length) return planStaged(folders, project);
  const changed = paths.filter((path) => !folders.includes(path)).map((path) => resolve(cwd, path));
  return project.planCommit({ ...new GitIndex(cwd).staged(), changedFromOthers: [], changed }, folders);
}

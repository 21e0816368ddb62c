import { resolve } from 'node:path';
import type { Plan } from '../../engine/plan/plan.js';
import type { Project } from '../../engine/project.js';
import { disk } from '../../files/disk.js';
import { changesSince } from '../../files/git/changes.js';
import { gitIndex, stagedChanges } from '../../files/git/staged.js';
import { overlay, takenFrom } from '../../files/overlay.js';
import { targetKind } from '../../files/source.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import { fromCommit, fromFolder, fromHead } from '../earlier.js';
import type { Host } from '../terminal.js';

/** The flags that say where the files to check come from. */
export interface FileSelection {
  readonly staged?: boolean;
  readonly preCommit?: boolean;
  readonly since?: string;
  readonly stdinPath?: string;
  readonly before?: string;
  readonly allowChanges?: boolean;
}

/** The plan, and the project with the files and the earlier version that the flags ask for. */
interface Selected {
  readonly project: Project;
  readonly plan: Plan;
}

export function selectFiles(paths: readonly string[], flags: FileSelection, onDisk: Project, host: Host): Selected {
  const { staged, preCommit, since, stdinPath, before, allowChanges } = flags;
  const project = onDisk.withInputs({
    before: before === undefined ? fromHead() : fromFolder(before, onDisk),
    allowsChanges: allowChanges || /^(?:1|true)$/.test(process.env.CONTRACT_ALLOW_CHANGES ?? ''),
  });
  if (preCommit) return selectPreCommit(paths, project);
  if (staged) return selectStaged(paths, project);
  if (since !== undefined) return selectSince(since, paths, project);
  if (stdinPath === undefined) return { project, plan: project.plan(paths) };
  if (paths.length > 0) throw new SetupError('--stdin-path checks one file; leave out the other paths');
  const file = resolve(project.cwd, stdinPath);
  if (targetKind(disk, file) === 'folder')
    throw new SetupError(`--stdin-path names a file, and ${escapeControls(stdinPath)} is a folder`);
  return { project, plan: project.withSource(overlay(disk, new Map([[file, host.stdin()]]))).plan([stdinPath]) };
}

function selectStaged(paths: readonly string[], onDisk: Project): Selected {
  const index = gitIndex(onDisk.cwd);
  const project = onDisk.withSource(index);
  return { project, plan: project.planCommit(stagedChanges(index), paths) };
}

function selectSince(ref: string, paths: readonly string[], onDisk: Project): Selected {
  const changes = changesSince(ref, onDisk.cwd);
  const index = changes.isSparse ? gitIndex(onDisk.cwd) : undefined;
  const absent = index?.paths(({ isSparse }) => isSparse).filter((path) => !disk.kindOf(path)) ?? [];
  const filled = index ? onDisk.withSource(takenFrom(disk, index, absent)) : onDisk;
  const project = filled.withInputs({ before: fromCommit(changes.top, changes.base) });
  return { project, plan: project.planCommit(changes, paths) };
}

/**
 * The pre-commit framework passes file names both in a commit and under `--all-files`, and omits deleted files. Git
 * sets GIT_INDEX_FILE only in a commit.
 */
function selectPreCommit(paths: readonly string[], project: Project): Selected {
  const { cwd } = project;
  const folders = paths.filter((path) => disk.kindOf(resolve(cwd, path)) === 'folder');
  if (process.env.GIT_INDEX_FILE || folders.length === paths.length) return selectStaged(folders, project);
  const changed = paths.filter((path) => !folders.includes(path)).map((path) => resolve(cwd, path));
  return {
    project,
    plan: project.planCommit({ ...stagedChanges(gitIndex(cwd)), changedFromOthers: [], changed }, folders),
  };
}

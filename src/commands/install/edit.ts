import { cpSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../files/atomic-write.js';
import { disk } from '../../files/disk.js';
import { cannotWrite, saveFile } from '../../files/save.js';

/** One change to the disk. All edits are planned before the first is applied. */
export type FileChange =
  | { readonly path: string; readonly content: string | Buffer; readonly isExecutable?: boolean }
  /** A script that replaces the file atomically, and is never written through a link. */
  | { readonly path: string; readonly script: string }
  | { readonly path: string; readonly copyTo: string }
  | { readonly path: string; readonly moveTo: string }
  | { readonly path: string; readonly isRemoved: true };

/** Edits that the user sees as one. */
export interface InstallStep {
  readonly verb: 'create' | 'update' | 'remove';
  readonly path: string;
  readonly edits: readonly FileChange[];
  /** What the user must do because of this step. */
  readonly advice?: string | undefined;
}

/** Empty if the text is unchanged. */
export function writeSteps(
  path: string,
  before: string | undefined,
  after: string,
  isExecutable?: boolean,
): InstallStep[] {
  if (after === before) return [];
  return [{ verb: before === undefined ? 'create' : 'update', path, edits: [{ path, content: after, isExecutable }] }];
}

export function removeStep(path: string): InstallStep {
  return { verb: 'remove', path, edits: [{ path, isRemoved: true }] };
}

/** The step that removes a file, and each parent folder below the root that is then empty. */
export function removeWithFoldersStep(root: string, file: string): InstallStep {
  const paths = file.split('/').map((_, index, names) => join(root, ...names.slice(0, names.length - index)));
  const removable = paths.filter((path, index) => index === 0 || disk.kindOf(path) === 'folder');
  return { verb: 'remove', path: join(root, file), edits: removable.map((path) => ({ path, isRemoved: true })) };
}

export function applyEdit(edit: FileChange): void {
  if ('content' in edit) saveFile(edit.path, edit.content, edit.isExecutable ? 0o755 : undefined);
  else applyOtherEdit(edit);
}

function applyOtherEdit(edit: FileChange): void {
  try {
    if ('script' in edit) writeAtomically(edit.path, edit.script, { mode: 0o755 });
    else if ('copyTo' in edit) cpSync(edit.path, edit.copyTo, { verbatimSymlinks: true });
    else if ('moveTo' in edit) renameSync(edit.path, edit.moveTo);
    else if (disk.kindOf(edit.path) !== 'folder') rmSync(edit.path, { force: true });
    else if (readdirSync(edit.path).length === 0) rmdirSync(edit.path);
  } catch (error) {
    throw cannotWrite(edit.path, error);
  }
}

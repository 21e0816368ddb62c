import { isUtf8 } from 'node:buffer';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, SetupError } from '../model/errors.js';
import { escapeControls } from '../model/wording.js';
import { disk } from '../sources/disk.js';
import { whyUnreadable } from '../sources/tree.js';

/** One change to the disk. All of them are worked out before the first is made. */
export type Edit =
  | { readonly path: string; readonly content: string | Buffer; readonly isExecutable?: boolean }
  | { readonly path: string; readonly moveTo: string }
  | { readonly path: string; readonly isRemoved: true };

/** Edits that the person sees as one. */
export interface Step {
  readonly verb: 'create' | 'update' | 'remove';
  readonly path: string;
  readonly edits: readonly Edit[];
}

export function readBytes(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw new SetupError(`${escapeControls(path)} cannot be read: ${whyUnreadable(error)}`);
  }
}

/** Undefined if there is no such file. Refuses one that could not be written back byte for byte. */
export function readTextFile(path: string): string | undefined {
  const bytes = readBytes(path);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
    throw new SetupError(`${escapeControls(path)} is not UTF-8 text, so it is left alone`);
  return bytes?.toString();
}

/** No step if the text stays the same. */
export function rewrite(path: string, before: string | undefined, after: string, isExecutable?: boolean): Step[] {
  if (after === before) return [];
  return [{ verb: before === undefined ? 'create' : 'update', path, edits: [{ path, content: after, isExecutable }] }];
}

export function removal(path: string): Step {
  return { verb: 'remove', path, edits: [{ path, isRemoved: true }] };
}

export function applyEdit(edit: Edit): void {
  try {
    if ('content' in edit) writeAtomically(edit.path, edit.content, edit.isExecutable);
    else if ('moveTo' in edit) renameSync(edit.path, edit.moveTo);
    else if (disk.kindOf(edit.path) !== 'folder') rmSync(edit.path, { force: true });
    else if (readdirSync(edit.path).length === 0) rmdirSync(edit.path);
  } catch (error) {
    throw new SetupError(`${escapeControls(edit.path)} cannot be written: ${whyUnreadable(error)}`);
  }
}

/** A link stays a link, and a file keeps its permissions. */
function writeAtomically(path: string, content: string | Buffer, isExecutable = false): void {
  const target = disk.realPath(path) ?? path;
  const mode = statSync(target, { throwIfNoEntry: false })?.mode;
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(draft, content, { mode: mode ?? (isExecutable ? 0o777 : 0o666) });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

// Reading and writing the user's own files.

import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  mkdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { escapeControls } from '../model/wording.js';
import { errorCode, SetupError } from '../util/errors.js';
import { writeAtomically } from './atomic-write.js';
import { disk } from './disk.js';
import { whyUnreadable } from './tree.js';

const WRITE_FAILURES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the file system is read-only',
};

export function readBytes(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw new SetupError(`${escapeControls(path)} cannot be read: ${whyUnreadable(error)}`);
  }
}

/** Undefined if there is no such file. Throws a SetupError if the text could not be written back byte for byte. */
export function readTextFile(path: string): string | undefined {
  const bytes = readBytes(path);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
    throw new SetupError(`${escapeControls(path)} is not UTF-8 text, so it is left alone`);
  return bytes?.toString();
}

export function cannotWrite(path: string, error: unknown): SetupError {
  const reason = WRITE_FAILURES[errorCode(error) ?? ''] ?? whyUnreadable(error);
  return new SetupError(`${escapeControls(path)} cannot be written: ${reason}`);
}

/** Writes all or nothing, or throws a SetupError. An existing file keeps its links, its owner and its mode. */
export function saveFile(path: string, content: string | Buffer, mode?: number): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) replaceContent(realpathSync.native(path), stats, content);
    // A rename would replace a pipe, /dev/stdout or a dangling link with a regular file.
    else if (disk.kindOf(path)) writeFileSync(path, content);
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, content, { mode });
    }
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

function replaceContent(file: string, stats: Stats, content: string | Buffer): void {
  // `accessSync` lets root write anything, so the mode is checked too.
  if ((stats.mode & 0o222) === 0) throw new Error('it is read-only');
  accessSync(file, constants.W_OK);
  // A rename would break hard links, and only root can give the new file another owner.
  const user = process.getuid?.() ?? 0;
  const canKeepOwner = user === 0 || (user === stats.uid && process.getgroups?.().includes(stats.gid));
  if (stats.nlink === 1 && canKeepOwner) writeAtomically(file, content, { mode: stats.mode, owner: stats });
  else overwrite(file, content);
}

function overwrite(file: string, content: string | Buffer): void {
  const writeOver = (bytes: string | Buffer): void => {
    writeFileSync(file, bytes, { flag: 'r+' });
    truncateSync(file, Buffer.byteLength(bytes));
  };
  const before = readFileSync(file);
  try {
    writeOver(content);
  } catch (error) {
    // The old content fits where it was, even on a full disk.
    writeOver(before);
    throw error;
  }
}

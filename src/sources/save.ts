// Reading and writing the user's own files.

import { isUtf8 } from 'node:buffer';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, SetupError } from '../model/errors.js';
import { escapeControls } from '../model/wording.js';
import { writeAtomically } from './atomic-write.js';
import { disk } from './disk.js';
import { whyUnreadable } from './tree.js';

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

export function cannotWrite(path: string, error: unknown): SetupError {
  const reason = errorCode(error) === 'EISDIR' ? 'it is a folder' : whyUnreadable(error);
  return new SetupError(`${escapeControls(path)} cannot be written: ${reason}`);
}

/** Writes all of it or nothing. Throws a SetupError. */
export function saveFile(path: string, content: string | Buffer, isExecutable = false): void {
  try {
    writeThroughLinks(path, content, isExecutable);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** A link stays a link, and a file keeps its permissions. */
function writeThroughLinks(path: string, content: string | Buffer, isExecutable: boolean): void {
  const target = disk.realPath(path) ?? path;
  const stats = statSync(path, { throwIfNoEntry: false });
  // Renaming would put a file in the place of a pipe or of /dev/stdout.
  if (stats && !stats.isFile()) {
    writeFileSync(path, content);
    return;
  }
  mkdirSync(dirname(target), { recursive: true });
  writeAtomically(target, content, stats?.mode ?? (isExecutable ? 0o755 : undefined));
}

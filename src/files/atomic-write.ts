import { chmodSync, chownSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { errorCode } from '../util/errors.js';
import { pause } from '../util/pause.js';

/** The waits double, and total 1.3 seconds. */
const MAX_WAIT_MS = 640;

interface Permissions {
  readonly mode?: number | undefined;
  readonly owner?: { readonly uid: number; readonly gid: number } | undefined;
}

/** Writes a temporary file and renames it, so that a reader sees the old content or the new, never a part. */
export function writeAtomically(file: string, content: string | Buffer, { mode, owner }: Permissions = {}): void {
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(temporary, content, { mode });
    if (owner) chownSync(temporary, owner.uid, owner.gid);
    // The umask may have cleared bits of the mode.
    if (mode !== undefined) chmodSync(temporary, mode);
    renameWithRetries(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Retries, since Windows refuses a rename while an editor or a virus scanner briefly has the file open. */
function renameWithRetries(from: string, to: string): void {
  for (let waitMs = 10; ; waitMs *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const isBusy = process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
      if (!isBusy || waitMs > MAX_WAIT_MS) throw error;
      pause(waitMs);
    }
  }
}

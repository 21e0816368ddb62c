import { chmodSync, chownSync, renameSync, rmSync, writeFileSync } from 'node:fs';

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
    // The umask may have taken bits from the mode.
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

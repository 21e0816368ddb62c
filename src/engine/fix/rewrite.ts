// Rewrites a file in place, so that its open handles, links, owner, ACLs and attributes all survive.
// Such a write cannot be atomic, so the old bytes stay in the cache until the write is done.

import {
  appendFileSync,
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import type * as Os from 'node:os';
import { basename, join } from 'node:path';
import { OWNER_ONLY, privateFolder } from '../../cache/folder.js';
import { writeAtomically } from '../../files/atomic-write.js';
import { fill } from '../../files/descriptor.js';
import { errorCode, orUndefined } from '../../util/errors.js';
import { hashOf } from '../../util/hash.js';
import type { WriteMode } from './writers.js';

interface Rewrite {
  /** A real path. */
  readonly file: string;
  readonly before: Buffer;
  readonly after: Buffer;
}

/** A write that was cut short. `copy` is set if the file has changed since, and so was not restored. */
interface Recovery {
  readonly file: string;
  readonly copy?: string;
}

/** Nothing was written. The message says why, and follows the file's name. */
export class RewriteRefused extends Error {}

const NEWLINE = 0x0a;
const CHANGED_SINCE_READ = 'has changed since it was read';

/** A home folder that is read-only, as in some containers, has no cache. */
function journalFolder(): string | undefined {
  const temporary = (): string => (require('node:os') as typeof Os).tmpdir();
  return privateFolder('fixes') ?? privateFolder(`contract-check-fixes-${process.getuid?.()}`, temporary());
}

/** `writeMode` is set if another program has the file open for writing. Throws a RewriteRefused or a system error. */
export function rewrite({ file, before, after }: Rewrite, writeMode: WriteMode | undefined): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new RewriteRefused(CHANGED_SINCE_READ);
  // Checks the mode itself, since the system lets root write to a read-only file.
  if ((stats.mode & 0o222) === 0) throw new RewriteRefused('cannot be written: it is read-only');
  const growth = after.length - before.length;
  // A writer's position would be wrong afterwards, and a row that it appends just as the file is cut would be lost.
  const losesRows = writeMode === 'at a position' ? growth !== 0 : growth < 0;
  // A last line that is half written only looks wrong.
  if (writeMode && (losesRows || before.at(-1) !== NEWLINE))
    throw new RewriteRefused('is open in a program that may still write to it; fix it once that has finished');
  const descriptor = openSync(file, 'r+');
  try {
    const journal = openJournal({ file, before, after });
    try {
      if (!readFrom(descriptor, 0).equals(before)) throw new RewriteRefused(CHANGED_SINCE_READ);
      overwrite(descriptor, { file, before, after });
    } catch (error) {
      if (error instanceof RewriteRefused) closeJournal(journal);
      else orUndefined(() => rollBack(journal, file));
      throw error;
    }
    closeJournal(journal);
  } finally {
    closeSync(descriptor);
  }
}

function overwrite(descriptor: number, { file, before, after }: Rewrite): void {
  const growth = after.length - before.length;
  // Appending claims the new room in one step, so that a row which comes in meanwhile lands whole before or after it.
  const room = Buffer.alloc(Math.max(0, growth));
  if (growth > 0) appendFileSync(file, room);
  const added = growth > 0 ? readFrom(descriptor, before.length) : room;
  writeAt(descriptor, after, 0);
  if (growth === 0) return;
  const appendedMeanwhile = growth > 0 ? added.subarray(0, added.indexOf(room)) : readFrom(descriptor, before.length);
  writeAt(descriptor, appendedMeanwhile, after.length);
  if (growth < 0) ftruncateSync(descriptor, after.length + appendedMeanwhile.length);
}

function readFrom(descriptor: number, position: number): Buffer {
  return fill(Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - position)), descriptor, position);
}

function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; )
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

/** Returns the path of the journal's files, without their extensions. */
function openJournal({ file, before, after }: Rewrite): string {
  const folder = journalFolder();
  if (!folder)
    throw new RewriteRefused('cannot be backed up; set CONTRACT_CACHE_DIR to a folder that only you can write');
  const journal = join(folder, hashOf(file));
  try {
    writeFileSync(`${journal}.owner`, JSON.stringify({ file, pid: process.pid }), { ...OWNER_ONLY, flag: 'wx' });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw new RewriteRefused('is being fixed by another run');
    closeJournal(journal);
    throw error;
  }
  try {
    writeFileSync(`${journal}.before`, before, OWNER_ONLY);
    // The file is not touched until this copy is complete.
    writeAtomically(`${journal}.after`, after, OWNER_ONLY);
  } catch (error) {
    closeJournal(journal);
    throw error;
  }
  return journal;
}

function closeJournal(journal: string): void {
  for (const extension of ['after', 'before', 'owner']) rmSync(`${journal}.${extension}`, { force: true });
}

/** Undoes the writes that a kill cut short, in the files that `isWanted` accepts. */
export function recoverRewrites(isWanted: (file: string) => boolean): Recovery[] {
  const folder = journalFolder();
  const owners = (folder ? readdirSync(folder) : []).filter((name) => name.endsWith('.owner'));
  return owners.flatMap((name) => {
    const journal = join(folder as string, name.replace(/\.owner$/, ''));
    const owner = orUndefined(
      () => JSON.parse(readFileSync(`${journal}.owner`, 'utf8')) as { file: string; pid: number },
    );
    if (!owner) closeJournal(journal);
    if (!owner || !isWanted(owner.file) || isRunning(owner.pid, `${journal}.owner`)) return [];
    return rollBack(journal, owner.file) ?? [];
  });
}

/** No write takes a minute, so after that the pid belongs to some other process. */
function isRunning(pid: number, ownerFile: string): boolean {
  return (
    pid !== process.pid &&
    orUndefined(() => Date.now() - statSync(ownerFile).mtimeMs < 60_000 && process.kill(pid, 0)) === true
  );
}

/** Undoes an unfinished write and closes its journal. Undefined if the file is wholly old or wholly new. */
function rollBack(journal: string, file: string): Recovery | undefined {
  const [before, after, now] = [`${journal}.before`, `${journal}.after`, file].map((path) =>
    orUndefined(() => readFileSync(path)),
  );
  let recovery: Recovery | undefined;
  if (before && after && !now?.equals(before) && !now?.equals(after)) {
    recovery =
      now && isHalfDone(now, before, after) ? { file } : { file, copy: `${journal}-${Date.now()}-${basename(file)}` };
    if (recovery.copy) renameSync(`${journal}.before`, recovery.copy);
    else {
      writeFileSync(file, before, { flag: 'r+' });
      truncateSync(file, before.length);
    }
  }
  closeJournal(journal);
  return recovery;
}

/** Whether `now` is a prefix of the new bytes, followed by the rest of the old bytes and the added room. */
function isHalfDone(now: Buffer, before: Buffer, after: Buffer): boolean {
  const old = Buffer.concat([before], Math.max(before.length, after.length));
  const written = now.findIndex((byte, index) => byte !== after[index]);
  const from = written < 0 ? now.length : written;
  return (
    now.length >= before.length && now.length <= old.length && now.subarray(from).equals(old.subarray(from, now.length))
  );
}

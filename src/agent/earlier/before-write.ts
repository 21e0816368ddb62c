import { dirname } from 'node:path';
import { MAX_HELD_BYTES } from '../../files/git/blobs.js';
import { holdersOf } from '../../files/paths.js';
import { signatureOf, statsOf } from '../signature.js';
import type { Turn } from '../turn.js';
import { Copies } from './copies.js';
import { versionUnlessFile } from './record.js';
import { ABSENT } from './version.js';

/**
 * For a turn that takes no snapshot. Keeps the files that a call is about to write, and notes the folders that are not
 * there. Each function that is returned makes that the earlier version of its file, once the call has run.
 */
export function keepBeforeWrite(turn: Turn, files: readonly string[]): [file: string, confirm: () => void][] {
  const { session } = turn;
  return files.flatMap((file): [string, () => void][] => {
    const contract = session.pending.changeOf(file) ? undefined : turn.contractFor(dirname(file));
    // A file that has changed since the turn began may be the work of the agent's shell.
    if (!contract || (statsOf(file)?.ctimeMs ?? 0) > session.startOnDisk + 1) return [];
    const { tree } = turn.onDisk(contract);
    const newFolders = [...holdersOf([tree.pathOf(file)])].filter((folder) => !tree.find(folder));
    const copies = new Copies(session.sharedAt(tree.root));
    const signature = signatureOf(file);
    const versions = {
      ...Object.fromEntries(newFolders.map((folder) => [tree.absolute(folder), ABSENT])),
      [file]: versionUnlessFile(tree, file) ?? copies.keepFile(file, MAX_HELD_BYTES),
    };
    const confirm = (): void => {
      // If the file is untouched, it was written before the guard heard of the call.
      if (signatureOf(file) !== signature && !session.pending.changeOf(file))
        session.add({ kind: 'kept', root: tree.root, time: Date.now(), versions });
    };
    return [[file, confirm]];
  });
}

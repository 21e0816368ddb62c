import { hasChangeRules } from '../../contract/contract.js';
import { reflogSizeOf } from '../../files/git/folder.js';
import { pathWithin } from '../../files/paths.js';
import { groupBy } from '../../util/collections.js';
import type { Signatures } from '../pending.js';
import { statsOf } from '../signature.js';
import type { Turn } from '../turn.js';
import { MAX_HASHED_BYTES } from './copies.js';
import { isUnderChangeRule, recordInJournal } from './record.js';

/**
 * At a stop that lets files go, makes them the earlier version for what follows, since a turn may go on with no prompt.
 * The journal has that version already, unless the file is large.
 */
export function acceptChanges(turn: Turn, files: Signatures): void {
  const { session } = turn;
  const kept = session.turnRecords('kept');
  for (const [root, records] of Object.keys(files).length > 0 ? groupBy(kept, (record) => record.root) : []) {
    const [contract, reflogSize] = [turn.contractAt(root), reflogSizeOf(root)];
    if (reflogSize !== records.at(-1)?.reflogSize) session.add({ kind: 'kept', root, time: Date.now(), reflogSize });
    if (!contract || !hasChangeRules(contract)) continue;
    const contractRoot = turn.onDisk(contract);
    const large = Object.entries(files).filter(([file]) => {
      const path = pathWithin(root, file);
      return path && (statsOf(file)?.size ?? 0) > MAX_HASHED_BYTES && isUnderChangeRule(contractRoot, path);
    });
    recordInJournal(session, contractRoot, Object.fromEntries(large), { keepsLarge: true });
  }
}

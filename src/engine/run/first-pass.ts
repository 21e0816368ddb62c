import type { Block } from '../../contract/contract.js';
import { mayHoldCells } from '../../documents/cells.js';
import { type Scope, withLets } from '../../expressions/scope.js';
import { plainVerdict } from './conditions.js';

/** True only if the block is sure to find nothing in a single record. Most files pass, and need no `EntryRun`. */
export function passesFirstPass(block: Block, outer: Scope): boolean {
  const { when, lets } = block;
  if (block.each || block.where || block.count) return false;
  if (when) {
    // A `when` sees cells as the block's `types` declare them, and a record that fails it may be one that is lost.
    const verdict = mayHoldCells(outer.record) || block.pairsRecords ? undefined : plainVerdict(when, outer);
    if (verdict !== true) return verdict === false;
  }
  const scope = lets[0] ? withLets(outer, lets[0].owner) : outer;
  for (const { rules } of block.directives) for (const { firstPass } of rules) if (!firstPass?.(scope)) return false;
  for (const nested of block.blocks) if (!passesFirstPass(nested, scope)) return false;
  return true;
}

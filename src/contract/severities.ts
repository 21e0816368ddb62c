import type { Severity } from '../model/finding.js';
import { show } from '../model/wording.js';
import { choice, type ValueOf } from '../settings/declared.js';
import type { Setting } from '../settings/setting.js';
import { suggestName } from '../util/nearest.js';
import type { Block } from './contract.js';

export const SEVERITIES = choice(['error', 'warning', 'off'], 'severity')
  .map((level, setting) => ({ level, setting }))
  .entries('an object of ids and severities');

/** The contract's `severities`, which override a block's severity by its id. */
export class Severities {
  private readonly byId = new Map<string | null, { setting: Setting; level: Severity | 'off' }>();
  private readonly ids = new Set<string>();

  constructor(levels: ValueOf<typeof SEVERITIES>) {
    for (const each of levels) this.byId.set(each.setting.key, each);
  }

  /** The severity set for the id, unless it is `off`. Also records the id for `checkIds`. */
  lookUp(id: string | null): Severity | undefined {
    if (id !== null) this.ids.add(id);
    const level = this.byId.get(id)?.level;
    return level === 'off' ? undefined : level;
  }

  /** The block without what is turned off. An entry that is off stays, with nothing to check. */
  prune(block: Block): Block {
    if (this.byId.size === 0) return block;
    const isOn = ({ id }: Block): boolean => this.byId.get(id)?.level !== 'off';
    if (isOn(block)) return { ...block, blocks: block.blocks.filter(isOn).map((nested) => this.prune(nested)) };
    const unset = { when: undefined, each: undefined, where: undefined, count: undefined, description: undefined };
    return { ...block, ...unset, hint: null, lets: [], directives: [], expressions: [], blocks: [] };
  }

  /** Reports the ids that no block has. Call after every block has been read. */
  checkIds(): void {
    for (const { setting } of this.byId.values())
      if (!this.ids.has(setting.key))
        setting.note(`no block has the id ${show(setting.key)}; ${suggestName(setting.key, [...this.ids])}`);
  }
}

import type { Scope } from '../../../expressions/scope.js';
import { type SkipCause, SkipRule } from '../../../model/skip.js';
import { hashOf } from '../../../util/hash.js';
import type { RuleContext } from '../../context.js';
import { Losses } from './losses.js';

/** With more rows than this out of step, the rest are neither remembered nor counted. */
const MAX_TRACKED = 200_000;
const MAX_CHARACTERS_TRACKED = 50_000_000;

/** A row, an element, a line or a block of prose. */
export interface Unit {
  /** Equal for two units that say the same. */
  readonly content: string;
  readonly placeId: string;
  describe(): string;
}

/**
 * Tests whether the earlier units all occur in today's, in order. It reads each side once, and holds only the units
 * that are out of step.
 */
export class SequenceTest {
  private readonly earlier: Iterator<Unit, undefined>;
  /** The first earlier unit that has not been found. */
  private next: Unit | undefined;
  /** Today's units that were not the one looked for. They may be earlier units that come after a lost one. */
  private readonly passedOver = new Map<string, number>();

  constructor(earlier: Iterable<Unit>) {
    this.earlier = earlier[Symbol.iterator]();
    this.next = this.earlier.next().value;
  }

  get isSatisfied(): boolean {
    return this.next === undefined;
  }

  /** Takes today's units in their order. */
  add(content: string): void {
    const { next, passedOver } = this;
    if (next?.content === content) this.next = this.earlier.next().value;
    else if (next && passedOver.size < MAX_TRACKED) {
      const hash = hashOf(content);
      passedOver.set(hash, (passedOver.get(hash) ?? 0) + 1);
    }
  }

  /**
   * Call once all of today's units are added. `listId` is the same in every version of the file. `broken.count` is how
   * many more rows cannot be read today than before.
   */
  report(listId: string, noun: string, context: RuleContext, broken = { count: 0 }): void {
    const { next: first, passedOver } = this;
    if (!first) return;
    const losses = new Losses('append_only', context);
    const advice = 'only additions are allowed, so ';
    const lose = ({ content, placeId, describe }: Unit): void =>
      losses.add({ id: `${listId}\0${content}`, placeId, describe });
    const isOverfull = passedOver.size >= MAX_TRACKED;
    let [unit, lost, read, characters]: [Unit | undefined, number, number, number] = [first, 0, 0, 0];
    for (; unit && !isOverfull && read < MAX_TRACKED * 2 && characters < MAX_CHARACTERS_TRACKED; read++) {
      const hash = hashOf(unit.content);
      const left = passedOver.get(hash) ?? 0;
      if (left > 0) passedOver.set(hash, left - 1);
      else {
        lose(unit);
        lost++;
      }
      characters += unit.content.length;
      unit = this.earlier.next().value;
    }
    // A row that no longer parses has a finding of its own, and may be the row that seems lost.
    if (lost > 0 && lost <= broken.count) throw new SkipRule(brokenRecordsCause(context.scope));
    if (lost === 0) lose(first);
    const fate = lost > 0 ? 'gone or changed' : unit ? 'gone, changed or out of order' : 'out of order';
    losses.report({ noun, fate, advice, isPartial: unit !== undefined });
  }
}

export function brokenRecordsCause({ file }: Scope): SkipCause {
  return { kind: 'unreadable', reason: 'a record cannot be read, or has no key', faultyFile: file.path };
}

import type { Block } from '../../contract/contract.js';
import type { Stage } from '../../model/finding.js';
import type { SkipCause } from '../../model/skip.js';

/** A rule as a skip names it. The rules of one directive in one block share a name. */
export interface RuleName {
  readonly code: string;
  readonly rule: string | null;
  readonly stage: Stage;
}

/** Plain data, so that a skip can pass between threads. Paths are from the root. */
export interface RawSkip extends SkipCause, Omit<RuleName, 'stage'> {
  readonly file: string;
  /** The file or folder whose entry has the rule. */
  readonly target: string;
}

const knownNames = new WeakMap<Block, readonly RuleName[]>();

/** The rules of a block and of all the blocks inside it. */
export function rulesOf(block: Block): readonly RuleName[] {
  const { id: rule, stage, count, directives, blocks } = block;
  const names = knownNames.get(block) ?? [
    ...[...(count ? ['count'] : []), ...directives.flatMap((each) => (each.onlyPermits ? [] : each.code))].map(
      (code) => ({ code, rule, stage }),
    ),
    ...blocks.flatMap(rulesOf),
  ];
  knownNames.set(block, names);
  return names;
}

/** Holds each skip once, however many records it concerns. */
export class SkipList {
  private readonly byKey = new Map<string, RawSkip>();

  add(rules: readonly RuleName[], cause: SkipCause, file: string, target: string): void {
    for (const { code, rule } of rules) {
      const key = `${file}\0${code}\0${rule}\0${cause.reason}`;
      if (!this.byKey.has(key)) this.byKey.set(key, { ...cause, file, target, code, rule });
    }
  }

  get all(): RawSkip[] {
    return [...this.byKey.values()];
  }
}

// What the directives on changes have in common.

import { earlierScopeOf, type Scope } from '../../expressions/scope.js';
import { EARLIER_VERSION } from '../../model/reads.js';
import { CHANGES_ALLOWED, SkipRule } from '../../model/skip.js';
import type { Value } from '../../model/value.js';
import { FLAG } from '../../settings/declared.js';
import type { RuleContext } from '../context.js';
import type { Traits } from '../directive.js';
import type { FirstPass } from '../first-pass.js';

/** `yieldsTo` are the stricter directives, which report the same change first. */
export function changeTraits(...yieldsTo: string[]): Pick<Traits, 'findings' | 'isOnChanges'> {
  return { isOnChanges: true, findings: { mayBeMeant: true, yieldsTo } };
}

/** One rule if the flag is true, and none if it is false. */
export const SWITCH = FLAG.map((isOn): object[] => (isOn ? [{}] : []));

export function ifUnchanged(): FirstPass {
  return ({ pairing }) => pairing?.isUnchanged === true;
}

/** Throws a SkipRule if the run allows changes. */
export function requireChangesJudged({ environment }: Scope): void {
  if (environment.inputs.allowsChanges) throw new SkipRule(CHANGES_ALLOWED);
  environment.reads.push(EARLIER_VERSION);
}

/** The earlier version of the record, or undefined if the record is new. */
export function earlierRecordOf({ scope }: RuleContext): Value | undefined {
  requireChangesJudged(scope);
  return earlierScopeOf(scope)?.record;
}

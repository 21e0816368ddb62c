import type { Scope } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import type { Mutant } from '../model/mutant.js';
import type { Place } from '../model/place.js';
import { interleave } from '../model/sequence.js';
import { escapeControls, plural } from '../model/wording.js';
import { type Bounds, boundClauses, brokenEnds, describeGap } from './bounds.js';
import type { Clause, Violation } from './directive.js';
import { removingAll, repeating } from './mutants/change.js';
import { expressionMutants, fieldsRead } from './mutants/expression.js';

// `count` belongs to a block and not to its record, so the engine calls it directly.

export interface Count {
  readonly bounds: Bounds;
  readonly each: Expression | undefined;
  readonly where: Expression | undefined;
}

/** The records that one run of an `each` gave. */
export interface Tally {
  readonly walked: readonly Scope[];
  /** Those that `where` left. */
  readonly kept: readonly Scope[];
  /** How many more might belong, had they parsed or been evaluable. */
  readonly unknown: number;
  /** Of the list that they came from. */
  readonly place: Place;
  /** The record on which `each` was evaluated. */
  readonly outer: Scope | undefined;
}

export function checkCount(
  { bounds, each, where }: Count,
  { kept: { length }, unknown, place }: Tally,
): Violation | undefined {
  const parts = brokenEnds(length, {
    min: bounds.min === undefined ? undefined : bounds.min - unknown,
    max: bounds.max,
  });
  if (parts.length === 0) return undefined;
  const found = each
    ? `\`${each.text}\` gives ${plural(length, 'element')}`
    : `there ${length === 1 ? 'is' : 'are'} ${plural(length, 'record')}`;
  const inside = place.key === undefined && place.holder ? ` in ${place.name}` : '';
  const message = escapeControls(
    `${found}${inside}${where ? ` where \`${where.text}\`` : ''}; ${describeGap(length, bounds)}`,
  );
  return { code: 'count', place, message, parts };
}

/** `isOfAllRows` says that nothing stands between a file's rows and the count. */
export function countClauses({ bounds, each, where }: Count, isOfAllRows: boolean): Clause<Tally>[] {
  const target = `${each?.text ?? 'rows'}${where ? ` where ${where.text}` : ''}`;
  const progress = ({ kept, walked }: Tally): string[] => [
    kept.length > 0 ? 'some' : 'none',
    ...(where && walked[0] ? fieldsRead(where, walked[0]) : []),
  ];
  const clauses = boundClauses(
    bounds,
    { code: 'count', target, progress, working: ({ kept }) => [plural(kept.length, 'element')] },
    function* ({ walked, kept, outer }: Tally, beyond, end) {
      const records = kept.map(({ record }) => record);
      if (end === 'min') yield removingAll(records.slice(beyond));
      else if (records[0]) yield* repeating(records[0], beyond - records.length);
      yield* interleave<Mutant>([
        ...(where ? walked.slice(0, 5).map((scope) => expressionMutants(where, scope)) : []),
        each && outer ? expressionMutants(each, outer) : [],
      ]);
    },
  );
  const excuse = 'a file with no rows gets a parse finding before any rule runs';
  return clauses.map((clause) =>
    isOfAllRows && bounds.min === 1 && clause.part === 'min' ? { ...clause, excuse, mutants: () => [] } : clause,
  );
}

import type { Scope } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import type { Mutant } from '../model/mutant.js';
import type { Place } from '../model/place.js';
import { escapeControls, plural } from '../model/wording.js';
import { interleave } from '../util/collections.js';
import { type Bounds, boundClauses, brokenBound, describeGap } from './bounds.js';
import type { Clause, Violation } from './context.js';
import type { Mutators } from './mutants/index.js';

// `count` belongs to a block and not to its record, so the engine calls it directly.

interface Count {
  readonly bounds: Bounds;
  readonly each: Expression | undefined;
  readonly where: Expression | undefined;
}

/** The records that one run of an `each` gave. */
export interface CountedRecords {
  readonly walked: readonly Scope[];
  /** The records that passed `where`. */
  readonly kept: readonly Scope[];
  /** How many more records there might be: rows that did not parse, or whose condition could not be evaluated. */
  readonly unknown: number;
  /** The place of the list that the records came from. */
  readonly place: Place;
  /** The record on which `each` was evaluated. */
  readonly outer: Scope | undefined;
}

export function checkCount(
  { bounds, each, where }: Count,
  { length, unknown, place }: Pick<CountedRecords, 'unknown' | 'place'> & { readonly length: number },
): Violation | undefined {
  const { parts, target } = brokenBound(length, bounds);
  if (parts.length === 0 || (parts[0] === 'min' && length + unknown >= (bounds.min ?? 0))) return undefined;
  const found = each
    ? `\`${each.text}\` gives ${plural(length, 'element')}`
    : `there ${length === 1 ? 'is' : 'are'} ${plural(length, 'record')}`;
  const inside = place.key === undefined && place.holder ? ` in ${place.name}` : '';
  const message = escapeControls(
    `${found}${inside}${where ? ` where \`${where.text}\`` : ''}; ${describeGap(length, bounds)}`,
  );
  return { code: 'count', place, message, parts, target: `${each?.text} ${where?.text} ${target}`, count: length };
}

/** `isOfAllRows` means that the count is of a file's rows, with no `when`, `each` or `where`. */
export function countClauses(
  { bounds, each, where }: Count,
  isOfAllRows: boolean,
  mutators: Mutators,
): Clause<CountedRecords>[] {
  const target = `${each?.text ?? 'rows'}${where ? ` where ${where.text}` : ''}`;
  const progress = ({ kept, walked }: CountedRecords): string[] => [
    kept.length > 0 ? 'some' : 'none',
    ...(where && walked[0] ? mutators.progressOf(where, walked[0]) : []),
  ];
  const clauses = boundClauses(
    bounds,
    { code: 'count', target, progress, working: ({ kept }) => [plural(kept.length, 'element')] },
    function* ({ walked, kept, outer }: CountedRecords, beyond, end) {
      const records = kept.map(({ record }) => record);
      if (end === 'min') yield mutators.removeValues(records.slice(beyond));
      else if (records[0]) yield* mutators.repeatValue(records[0], beyond - records.length);
      yield* interleave<Mutant>([
        ...(where ? walked.slice(0, 5).map((scope) => mutators.expressionMutants(where, scope)) : []),
        each && outer ? mutators.expressionMutants(each, outer) : [],
      ]);
    },
  );
  const whyImpossible = 'a file with no rows gets a parse finding before any rule runs';
  return clauses.map((clause) =>
    isOfAllRows && bounds.min === 1 && clause.part === 'min' ? { ...clause, whyImpossible } : clause,
  );
}

// A formula of `computed`: whether a stored value agrees with the result, and how to word a mismatch.

import { formulaOf } from '../../expressions/evaluate.js';
import { agreesAsDouble } from '../../expressions/float-error.js';
import type { Expression } from '../../expressions/syntax.js';
import type { Trace } from '../../expressions/trace.js';
import { type Data, isEqual, memberOf } from '../../model/data.js';
import { formatPath } from '../../model/path.js';
import type { Value } from '../../model/value.js';
import { cut, show } from '../../model/wording.js';
import { isFloatNoise } from '../../numbers/decimal.js';
import { absolute, compare, type Exact, subtract } from '../../numbers/exact.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { object } from '../../settings/declared.js';
import { FORMULA, TOLERANCE, type WithNames } from '../forms.js';

export interface Formula {
  readonly expression: Expression;
  readonly tolerance: Exact;
  readonly decimal: DecimalMark | undefined;
}

export const MAX_VALUE_LENGTH = 200;

export const FORMULA_WITH_TOLERANCE = FORMULA.map((equals) => ({ equals, tolerance: 0 }))
  .or(
    object({
      equals: FORMULA.neededKey('The formula.'),
      tolerance: TOLERANCE.key('How far off the stored number may be.', 0),
    }),
  )
  .map(
    ({ equals, tolerance }, _, { names }: WithNames): Formula => ({
      expression: equals,
      tolerance,
      decimal: names.decimal,
    }),
  );

export function isWithinTolerance(a: Exact, b: Exact, tolerance: Exact): boolean {
  return compare(absolute(subtract(a, b)), tolerance) <= 0;
}

export function isRight(stored: Data, right: Value, tolerance: Exact, hadNoisyInput: boolean): boolean {
  if (Array.isArray(stored) && Array.isArray(right.data))
    return (
      stored.length === right.data.length &&
      right.members().every((each, index) => isRight(stored[index] ?? null, each, tolerance, hadNoisyInput))
    );
  return isEqual(
    stored,
    right.data,
    (a, b) => isWithinTolerance(a, b, tolerance) || ((hadNoisyInput || isFloatNoise(a)) && agreesAsDouble(a, b, right)),
  );
}

/** For values so long that a message cuts them before the point where they differ. */
export function describeDifference(stored: Data | undefined, right: Data): string {
  if (stored === undefined || show(stored, MAX_VALUE_LENGTH) !== show(right, MAX_VALUE_LENGTH)) return '';
  if (typeof stored === 'string' && typeof right === 'string') {
    let index = 0;
    while (stored[index] === right[index]) index++;
    return ` (from character ${index + 1}: ${show(right.slice(index))}, not ${show(stored.slice(index))})`;
  }
  const keys = Array.isArray(right) ? [...right.keys()] : Object.keys(right as object);
  const key = keys.find((each) => !isEqual(memberOf(right, each) ?? null, memberOf(stored, each)));
  return key === undefined
    ? ''
    : ` (first at ${cut(formatPath([key]))}, which must be ${show(memberOf(right, key) ?? null)})`;
}

export function describeWorking({ expression }: Formula, trace: Trace): string {
  if (expression.node.kind === 'literal') return '';
  const inputs = trace.describe(expression.text);
  const corrected = trace.sawCorrection ? ' (after the other corrections)' : '';
  return `, from \`${formulaOf(expression)}\`${inputs ? ` with ${inputs}${corrected}` : ''}`;
}

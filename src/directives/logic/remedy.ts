// The fix for a wrong value under `computed`. There is none where the formula may be what is wrong.

import { Document } from '../../documents/document.js';
import { editValue } from '../../documents/edit.js';
import { nodesOf } from '../../expressions/syntax.js';
import type { Trace } from '../../expressions/trace.js';
import type { Data } from '../../model/data.js';
import { DerivedValue, type Value } from '../../model/value.js';
import { asDecimal, decimalPlaces } from '../../numbers/decimal.js';
import { absolute, compare, type Exact, isExact, multiply, round, scaled, toFraction } from '../../numbers/exact.js';
import type { Remedy } from '../context.js';
import type { Formula } from './formula.js';

/** A percentage for a fraction, or thousands for ones, and the other way round. */
const UNIT_POWERS = [2, 3, 6, 9].flatMap((power) => [power, -power]);

export function remedyFor(stored: Value, right: Data, formula: Formula, trace: Trace): Remedy | undefined {
  const value = isExact(right) ? asDecimal(right, formula.tolerance) : right;
  if (value === undefined || stored instanceof DerivedValue) return undefined;
  if (isExact(right) && isExact(stored.data) && isOtherFormOf(right, stored.data)) return undefined;
  const inputs = trace.valuesRead;
  if (inputs?.some(isPercentCell) && !isPercentCell(stored) && !scalesPercentages(formula)) return undefined;
  return { inputs, edit: () => editValue(stored, value, formula.decimal) };
}

/** Whether `stored` is the right value, only rounded to its decimals or in another unit. */
function isOtherFormOf(right: Exact, stored: Exact): boolean {
  const decimals = decimalPlaces(toFraction(stored)) ?? 0;
  const roundsToStored = (value: Exact): boolean =>
    (['half-up', 'half-even'] as const).some((mode) => compare(round(value, decimals, mode), stored) === 0);
  // Almost any result rounds to some short number by chance.
  const isLong = compare(absolute(multiply(stored, scaled(1n, decimals))), 100) >= 0;
  const inOtherUnits = UNIT_POWERS.map((power) => multiply(right, scaled(1n, power)));
  return (
    ((isLong || decimals > 0) && roundsToStored(right)) ||
    inOtherUnits.some((value) => (isLong ? roundsToStored(value) : compare(value, stored) === 0))
  );
}

/** A cell of `20%` is the number 20, which a formula copied from a spreadsheet takes for 0.2. */
function isPercentCell({ data, place }: Value): boolean {
  if (!isExact(data) || !place?.isCell || !(place.origin instanceof Document)) return false;
  return place.origin.text.slice(place.span.start, place.span.end).includes('%');
}

function scalesPercentages({ expression }: Formula): boolean {
  return nodesOf(expression).some((node) => 'value' in node && (node.value.data === 100 || node.value.data === 0.01));
}

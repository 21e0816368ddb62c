// Which rows of a table are totals, and what each total must be.

import { add, compare, type Exact, negate, subtract } from '../../numbers/exact.js';
import type { Figure } from '../../numbers/figure.js';
import { agrees, type Interval, intervalsOf, isInInterval, roundingOf } from '../../numbers/hedges.js';
import type { Amount } from './amounts.js';

export interface Sum {
  readonly total: Amount;
  /** The number of rows added up. `figures` counts the rows that have a figure. */
  readonly rows: number;
  readonly figures: number;
  /** The sum of the low ends, and that of the high ends. They are equal unless an item is a range. */
  readonly value: Exact;
  readonly high: Exact;
  readonly holds: boolean;
}

/** The sum of the items above some row. Any total is the difference of two running sums. */
interface RunningSum {
  readonly rows: number;
  readonly figures: number;
  readonly value: Exact;
  readonly high: Exact;
  readonly rounding: Exact;
}

/** The label of a deduction, which is often written with no sign. */
const DEDUCTION =
  /^\W*(?:less|minus|abzüglich)\b|\b(?:discount|refund|rebate|rabatt|remise|descuento|desconto|sconto|korting)\b/i;
/** As `DEDUCTION`, unless the word is part of the name of a cost, as in "Paid ads" or "Credit card fees". */
const PAYMENT =
  /^(?!.*\b(?:ads?|advertising|search|social|media|marketing|acquisition|leave|plans?|tiers?|fees|box(?:es)?)\b).*\b(?:paid|deposit|credit)\b/i;

type Reading = (amounts: readonly Amount[]) => readonly Amount[];

/** Other plain ways to read a table. Any of them may apply together. */
const READINGS: readonly Reading[] = [
  // "Total Recall" and "Average cost cover" are items if the table adds up that way.
  (amounts) => {
    const last = amounts.findLast(isTotal);
    return amounts.map((each) => (each.role === 'labelled' && each !== last ? { ...each, role: 'item' } : each));
  },
  (amounts) => amounts.map((each) => (each.role === 'average' ? { ...each, role: 'item' } : each)),
  (amounts) =>
    amounts.map((each) =>
      mayBeDeducted(each)
        ? { ...each, figure: each.figure && { ...each.figure, value: negate(each.figure.value) } }
        : each,
    ),
  // Indented rows may be only some parts of the row above.
  (amounts) => amounts.filter(({ role, isIndented }, index) => role !== 'item' || !isIndented || index === 0),
];

function isTotal({ role }: Amount): boolean {
  return role !== 'item' && role !== 'average';
}

/** One sum for each total and subtotal of a column. If no reading of the table holds, those of the plainest. */
export function sumsOf(amounts: readonly Amount[], tolerance: Exact): Sum[] {
  const ungrouped = withoutGroupRows(amounts);
  const sums = addUp(ungrouped, tolerance);
  if (sums.every(({ holds }) => holds)) return sums;
  const readings = [...new Set([ungrouped, amounts])];
  for (const reading of READINGS) readings.push(...readings.map(reading));
  for (const reading of readings.slice(1)) {
    const others = addUp(reading, tolerance);
    if (others.length > 0 && others.every(({ holds }) => holds)) return others;
  }
  return sums;
}

/** A bold row, or one above indented rows, is no item if it is the sum of the rows under it. A bold row may also follow them. */
function withoutGroupRows(amounts: readonly Amount[]): readonly Amount[] {
  const isGroup = (row: Amount, index: number): boolean => {
    const sumsUp = (step: 1 | -1, isPart: (other: Amount) => boolean): boolean => {
      let sum: Exact = 0;
      for (
        let at = index + step, part = amounts[at];
        part?.role === 'item' && isPart(part);
        at += step, part = amounts[at]
      ) {
        sum = add(sum, part.figure?.value ?? 0);
        if (row.figure && agrees(row.figure, sum)) return true;
      }
      return false;
    };
    if (row.role !== 'item' || !row.figure) return false;
    const isPlain = ({ isBold }: Amount): boolean => !isBold;
    return (
      (row.isBold && (sumsUp(1, isPlain) || sumsUp(-1, isPlain))) ||
      (!row.isIndented && sumsUp(1, ({ isIndented }) => isIndented))
    );
  };
  const rest = amounts.filter((row, index) => !isGroup(row, index));
  return rest.length < amounts.length ? rest : amounts;
}

export function mayBeDeducted({ role, label, figure, high }: Amount): boolean {
  const isPositiveItem = role === 'item' && figure !== undefined && !high && compare(figure.value, 0) > 0;
  return isPositiveItem && (DEDUCTION.test(label) || PAYMENT.test(label));
}

function addUp(amounts: readonly Amount[], tolerance: Exact): Sum[] {
  const sums: Sum[] = [];
  const top: RunningSum = { rows: 0, figures: 0, value: 0, high: 0, rounding: 0 };
  let [now, atSubtotal, atTotal] = [top, top, top];
  const rows = amounts.filter(({ role }) => role !== 'average');
  // "Total assets" and "Total debt", with no item above them, are items themselves.
  const firstItem = rows[0]?.role === 'labelled' ? rows.findIndex(({ role }) => role !== 'labelled') : 0;
  for (const [index, total] of rows.entries()) {
    const { role, figure, high = figure } = total;
    if (role === 'item' || now === top || index < firstItem || firstItem < 0) {
      now = {
        rows: now.rows + 1,
        figures: now.figures + (figure ? 1 : 0),
        // An item that is "under 5" may be nothing.
        value: add(now.value, figure?.hedge === 'under' ? 0 : (figure?.value ?? 0)),
        high: add(now.high, high?.value ?? 0),
        rounding: add(now.rounding, roundingIn(high)),
      };
      continue;
    }
    // "Total per year" or "Total (EUR)", right below another total, adds up nothing.
    const isQualified = role === 'labelled' || (role === 'total' && total.label.includes('('));
    if (isQualified && atTotal === now) continue;
    const mayBeSubtotal = role === 'labelled' && total !== rows.at(-1);
    const starts =
      role === 'subtotal'
        ? [atSubtotal]
        : role === 'grand total'
          ? [top]
          : [atTotal, ...(mayBeSubtotal ? [atSubtotal] : []), top];
    const choices = starts.filter((start) => start !== now).map((start) => sumOf(total, start, now, tolerance));
    const sum = choices.find(({ holds }) => holds) ?? choices[0];
    if (sum) sums.push(sum);
    atSubtotal = now;
    if (role !== 'subtotal') atTotal = now;
  }
  return sums;
}

function roundingIn(figure: Figure | undefined): Exact {
  return figure && (figure.isPercent || figure.hedge || figure.scale > 0) ? roundingOf(figure) : 0;
}

function sumOf(total: Amount, start: RunningSum, end: RunningSum, tolerance: Exact): Sum {
  const [value, high] = [subtract(end.value, start.value), subtract(end.high, start.high)];
  const margin = add(tolerance, subtract(end.rounding, start.rounding));
  /** What an end of the total may stand for, given how the items were rounded. */
  const boundsOf = (figure: Figure | undefined): Interval => {
    const [stated, rounding] = [figure?.value ?? 0, roundingIn(figure)];
    const own = figure?.hedge
      ? (intervalsOf(figure)[0] as Interval)
      : { low: subtract(stated, rounding), high: add(stated, rounding) };
    return { ...own, low: subtract(own.low, margin), high: add(own.high, margin) };
  };
  const [lowEnd, highEnd] = [boundsOf(total.figure), boundsOf(total.high ?? total.figure)];
  const holds =
    total.high && compare(value, high) !== 0
      ? isInInterval(value, lowEnd) && isInInterval(high, highEnd)
      : compare(value, high) === 0
        ? isInInterval(value, { ...highEnd, low: lowEnd.low })
        : compare(lowEnd.low, high) <= 0 && compare(value, lowEnd.high) <= 0;
  return { total, rows: end.rows - start.rows, figures: end.figures - start.figures, value, high, holds };
}

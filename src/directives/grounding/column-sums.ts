// Which rows of a table are totals, and what each total must be.

import { absolute, add, compare, type Exact, negate, subtract } from '../../numbers/exact.js';
import type { Figure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { parseHedgedFigure, roundingOf } from '../../numbers/hedges.js';
import type { Cell } from '../../prose/prose.js';
import { type Role, roleOf } from '../total-rows.js';

export interface Amount {
  readonly line: number;
  readonly cell: Cell;
  readonly label: string;
  readonly labelCell: Cell | undefined;
  readonly role: Role;
  readonly figure: Figure | undefined;
  /** Whether the cell is a figure, or counts as zero. */
  readonly isReadable: boolean;
}

export interface Sum {
  readonly total: Amount;
  /** The number of rows added up. `figures` counts the rows that have a figure. */
  readonly rows: number;
  readonly figures: number;
  readonly value: Exact;
  readonly holds: boolean;
}

/** The sum of the items above some row. Any total is the difference of two running sums. */
interface RunningSum {
  readonly rows: number;
  readonly figures: number;
  readonly value: Exact;
  readonly rounding: Exact;
}

/** The label of a row that is a part of the row above. */
const BREAKDOWN = /^\W*(?:of which|thereof)\b/i;
/** The label of a deduction, which is often written with no sign. */
const DEDUCTION = /^\W*(?:less|minus)\b|\b(?:paid|deposit|discount|credit|refund|rebate)\b/i;
const NO_AMOUNT = /^(?:[-–—]?|n\/a|free|included)$/i;

export function amountOf(line: number, cells: readonly Cell[], column: number, decimal: DecimalMark): Amount {
  const cell = cells[column] as Cell;
  const figure = parseHedgedFigure(cell.text, decimal);
  const labelCell = cells.find(({ text }, index) => index !== column && /[A-Za-z]/.test(text));
  const label = labelCell?.text ?? '';
  const isReadable = figure ? !figure.possibleScale : NO_AMOUNT.test(cell.text.trim());
  return {
    line,
    cell,
    label,
    labelCell,
    role: roleOf(label),
    figure: isReadable && !BREAKDOWN.test(label) ? figure : undefined,
    isReadable,
  };
}

/** One sum for each total and subtotal of a column. */
export function sumsOf(amounts: readonly Amount[], tolerance: Exact): Sum[] {
  const sums = addUp(amounts, tolerance);
  if (sums.every(({ holds }) => holds)) return sums;
  // "Total Recall" is an item if the table adds up that way.
  const last = sums.at(-1)?.total;
  const asItems = amounts.map(
    (each): Amount => (each.role === 'labelled' && each !== last ? { ...each, role: 'item' } : each),
  );
  const asDeductions = amounts.map((each) =>
    mayBeDeducted(each)
      ? { ...each, figure: each.figure && { ...each.figure, value: negate(each.figure.value) } }
      : each,
  );
  const readings = [asItems, asDeductions].map((reading) => addUp(reading, tolerance));
  return readings.find((others) => others.every(({ holds }) => holds)) ?? sums;
}

export function mayBeDeducted({ role, label, figure }: Amount): boolean {
  return role === 'item' && figure !== undefined && compare(figure.value, 0) > 0 && DEDUCTION.test(label);
}

function addUp(amounts: readonly Amount[], tolerance: Exact): Sum[] {
  const sums: Sum[] = [];
  const top: RunningSum = { rows: 0, figures: 0, value: 0, rounding: 0 };
  let [now, atSubtotal, atTotal] = [top, top, top];
  for (const total of amounts) {
    const { role, figure } = total;
    if (role === 'item' || now === top) {
      now = {
        rows: now.rows + 1,
        figures: now.figures + (figure ? 1 : 0),
        value: add(now.value, figure?.value ?? 0),
        rounding: add(now.rounding, roundingIn(total)),
      };
      continue;
    }
    // "Total per year" or "Total (EUR)", right below another total, adds up nothing.
    const isQualified = role === 'labelled' || (role === 'total' && total.label.includes('('));
    if (isQualified && atTotal === now) continue;
    const mayBeSubtotal = role === 'labelled' && total !== amounts.at(-1);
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

function roundingIn({ figure }: Amount): Exact {
  return figure && (figure.isPercent || figure.hedge || figure.scale > 0) ? roundingOf(figure) : 0;
}

function sumOf(total: Amount, start: RunningSum, end: RunningSum, tolerance: Exact): Sum {
  const value = subtract(end.value, start.value);
  const margin = add(add(tolerance, roundingIn(total)), subtract(end.rounding, start.rounding));
  const holds = compare(absolute(subtract(total.figure?.value ?? 0, value)), margin) <= 0;
  return { total, rows: end.rows - start.rows, figures: end.figures - start.figures, value, holds };
}

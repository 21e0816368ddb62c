// Which rows of a table are totals, and what each must hold.

import type { Cell } from '../../documents/prose/prose.js';
import { simplifyTitle } from '../../documents/prose/simplify.js';
import type { DecimalMark, Figure } from '../../model/figure.js';
import { haveSameUnit } from '../../model/figure.js';
import { parseHedgedFigure, roundingOf } from '../../model/hedges.js';
import { absolute, add, compare, type Exact, negate, subtract } from '../../model/number.js';

/** `labelled` is a total with more words, as in "Total cost". It may also be the name of a thing. */
type Role = 'item' | 'subtotal' | 'total' | 'labelled' | 'grand total';

export interface Amount {
  readonly line: number;
  readonly cell: Cell;
  readonly label: string;
  readonly role: Role;
  readonly figure: Figure | undefined;
  /** Whether it is a figure, or counts as nothing. */
  readonly isReadable: boolean;
}

export interface Sum {
  readonly total: Amount;
  readonly items: readonly Amount[];
  readonly value: Exact;
  readonly holds: boolean;
  /** Whether there is only one way to tell which rows it adds up. */
  readonly isCertain: boolean;
}

/** Such a row is a part of the one above it. */
const BREAKDOWN = /^\W*(?:of which|thereof)\b/i;
/** Such a row is often written with no sign. */
const DEDUCTION = /^\W*(?:less|minus)\b|\b(?:paid|deposit|discount|credit|refund|rebate)\b/i;
const NOTHING = /^(?:[-–—]?|n\/a|free|included)$/i;

export function amountOf(line: number, cells: readonly Cell[], column: number, decimal: DecimalMark): Amount {
  const cell = cells[column] as Cell;
  const figure = parseHedgedFigure(cell.text, decimal);
  const label = cells.find(({ text }, index) => index !== column && /[A-Za-z]/.test(text))?.text ?? '';
  const isReadable = figure ? !figure.possibleScale : NOTHING.test(cell.text.trim());
  return {
    line,
    cell,
    label,
    role: roleOf(simplifyTitle(label)),
    figure: isReadable && !BREAKDOWN.test(label) ? figure : undefined,
    isReadable,
  };
}

function roleOf(label: string): Role {
  if (/\bsub[- ]?totals?\b/.test(label)) return 'subtotal';
  if (/^(?:grand|overall) total\b/.test(label)) return 'grand total';
  if (/^(?:totals?|sum|sum total)(?: ?\(.*\))?:?$/.test(label)) return 'total';
  return /^(?:totals?|sum)\b(?!-)|\btotal:?$/.test(label) ? 'labelled' : 'item';
}

/** One for each total and subtotal of a column. */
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

function mayBeDeducted({ role, label, figure }: Amount): boolean {
  return role === 'item' && figure !== undefined && compare(figure.value, 0) > 0 && DEDUCTION.test(label);
}

/** Whether the rows are plain amounts of one kind. */
function addUpPlainly({ total, items }: Omit<Sum, 'isCertain'>): boolean {
  return !items.some(mayBeDeducted) && haveSameUnit([total, ...items].flatMap(({ figure }) => figure ?? []));
}

function addUp(amounts: readonly Amount[], tolerance: Exact): Sum[] {
  const sums: Sum[] = [];
  const items: Amount[] = [];
  let [afterSubtotal, afterTotal] = [0, 0];
  const hasSeveral =
    amounts.filter(({ role }, index) => index > 0 && (role === 'total' || role === 'labelled')).length > 1;
  for (const total of amounts) {
    const { role } = total;
    if (role === 'item' || items.length === 0) {
      items.push(total);
      continue;
    }
    // "Total per year" or "Total (EUR)", right below another total, adds up nothing.
    const isQualified = role === 'labelled' || (role === 'total' && total.label.includes('('));
    if (isQualified && afterTotal === items.length) continue;
    const starts =
      role === 'subtotal' ? [afterSubtotal] : role === 'grand total' ? [0] : [afterTotal, afterSubtotal, 0];
    const isLast = total === amounts.at(-1);
    const choices = [
      ...new Set(
        role === 'total' || (role === 'labelled' && isLast)
          ? starts.filter((start) => start === afterTotal || start === 0)
          : starts,
      ),
    ]
      .filter((start) => start < items.length)
      .map((start) => sumOf(total, items.slice(start), tolerance));
    const sum = choices.find(({ holds }) => holds) ?? choices[0];
    const isCertain =
      choices.length === 1 && (role !== 'labelled' || isLast) && !(hasSeveral && role === 'grand total');
    const mayBeRunning =
      role === 'subtotal' && sum?.holds === false && sumOf(total, items.slice(afterTotal), tolerance).holds;
    if (sum) sums.push({ ...sum, isCertain: isCertain && !mayBeRunning && addUpPlainly(sum) });
    afterSubtotal = items.length;
    if (role !== 'subtotal') afterTotal = items.length;
  }
  return sums;
}

function sumOf(total: Amount, items: readonly Amount[], tolerance: Exact): Omit<Sum, 'isCertain'> {
  const value = items.reduce<Exact>((sum, { figure }) => add(sum, figure?.value ?? 0), 0);
  const margin = [total, ...items].reduce<Exact>(
    (sum, { figure }) =>
      figure && (figure.isPercent || figure.hedge || figure.scale > 0) ? add(sum, roundingOf(figure)) : sum,
    tolerance,
  );
  return { total, items, value, holds: compare(absolute(subtract(total.figure?.value ?? 0, value)), margin) <= 0 };
}

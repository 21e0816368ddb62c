import { compare, multiply } from '../../numbers/exact.js';
import type { Figure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { parseHedgedFigure } from '../../numbers/hedges.js';
import type { Cell, Prose } from '../../prose/prose.js';
import { groupBy } from '../../util/collections.js';
import { type Role, roleOf } from '../total-rows.js';

// Reads the cells of one column of a table as amounts.

export interface Amount {
  readonly line: number;
  readonly cell: Cell;
  readonly label: string;
  readonly labelCell: Cell | undefined;
  readonly role: Role;
  /** The amount, or the low end of a range. */
  readonly figure: Figure | undefined;
  /** The high end of a range. */
  readonly high?: Figure | undefined;
  /** The cell has a note or a unit besides its figure. */
  readonly hasWords: boolean;
  /** Whether the cell is an amount, or counts as zero. */
  readonly isReadable: boolean;
  readonly isBold: boolean;
  readonly isIndented: boolean;
}

interface CellAmount {
  readonly figure: Figure;
  readonly high?: Figure | undefined;
  readonly unit?: string | undefined;
}

/** The label of a row that is a part of the row above. */
const BREAKDOWN = /^\W*(?:of which|thereof|davon|dont|di cui|waarvan)\b/i;
const NO_AMOUNT = /^(?:[-–—]?|n\/a|free|included|none)$/i;
/** A note in brackets, or the mark of a footnote. */
const NOTE = /(?<=[^\s$€£¥])\s*(?:\([^()]*\)|\[\^?\w{1,12}\]|[*†‡§⁰¹²³⁴-⁹]+)(?=\s|$)/g;
const UNIT = /(?<=[\d+])\s?([A-Za-zµ°\xc0-\u024f][\w\xc0-\u024f/.-]{0,19}(?: [a-z]{1,12})?)$/;
const INDENT = /^(?:&(?:nbsp|e[mn]sp|#160);|[\xa0\u2002\u2003↳└├·•>]|[-–—] )/;

export function amountsOf(
  rows: readonly { line: number; cells: readonly Cell[] }[],
  column: number,
  prose: Prose,
  decimal: DecimalMark,
): Amount[] {
  const read = rows.map(({ cells }) => readAmount(withoutNotes(cells[column] as Cell, prose), decimal));
  // Hours and days cannot be added, and neither can "5 users" and "3 seats".
  const units = groupBy(
    read.flatMap((each) => each?.unit ?? []),
    (unit) => unit,
  );
  const [usual] = [...units].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const isShared = read.filter((each) => each?.unit === usual).length > 1;
  return rows.map(({ line, cells }, index) => {
    const [cell, amount] = [cells[column] as Cell, read[index]];
    const labelCell = cells.find(({ text }, at) => at !== column && /[A-Za-z]/.test(text));
    const label = labelCell?.text ?? '';
    const role = roleOf(label, decimal);
    const hasAmount = amount !== undefined && (amount.unit === undefined || (amount.unit === usual && isShared));
    const { start = 0 } = labelCell?.locate() ?? {};
    const source = labelCell ? prose.lines.text.slice(start, start + 12) : '';
    const isCounted = hasAmount && !BREAKDOWN.test(label);
    return {
      ...{ line, cell, label, labelCell, role },
      figure: isCounted ? amount.figure : undefined,
      high: isCounted ? amount.high : undefined,
      hasWords: hasAmount && !parseHedgedFigure(cell.text, decimal),
      isReadable: hasAmount || role === 'average' || NO_AMOUNT.test(withoutNotes(cell, prose)),
      isBold: /^(?:\*\*|__|<(?:b|strong)>)/.test(source),
      isIndented:
        INDENT.test(source) || /(?: {3}|[\xa0\u2003])$/.test(prose.lines.text.slice(Math.max(0, start - 3), start)),
    };
  });
}

function withoutNotes({ text, locate }: Cell, { lines }: Prose): string {
  const { start, end } = locate();
  // In the plain text, a raised digit would join the amount.
  const [, raised] = /<sup>([^<]*)<\/sup>\W*$/.exec(lines.text.slice(start, end)) ?? [];
  return (raised && text.endsWith(raised) ? text.slice(0, -raised.length) : text).replace(NOTE, '').trim();
}

function readAmount(text: string, decimal: DecimalMark): CellAmount | undefined {
  const plain = readEnd(text, decimal);
  const [, lowText, highText] = /^(.*?\d\D{0,12}?)\s?(?:[-–—]|\b(?:to|bis|à)\s)\s?(\D{0,4}\d.*)$/.exec(text) ?? [];
  if (plain || lowText === undefined || highText === undefined) return plain;
  const [low, high] = [lowText, highText].map((end) => readEnd(end.trim(), decimal));
  if (!low || !high || (low.unit && low.unit !== high.unit)) return undefined;
  // The ends of `about $1-2 million` share their hedge and their scale.
  const { scale } = high.figure;
  const scaledUp = multiply(low.figure.value, 10 ** scale);
  const figure =
    low.figure.scale === 0 && compare(scaledUp, high.figure.value) <= 0
      ? { ...low.figure, value: scaledUp, scale }
      : low.figure;
  const hedge = high.figure.hedge ?? figure.hedge;
  return compare(figure.value, high.figure.value) <= 0
    ? { figure, high: { ...high.figure, hedge }, unit: high.unit }
    : undefined;
}

function readEnd(text: string, decimal: DecimalMark): CellAmount | undefined {
  const figure = parseHedgedFigure(text, decimal);
  if (figure && !figure.possibleScale) return { figure };
  const [withSpace, unit] = UNIT.exec(text) ?? [];
  const bare = withSpace && parseHedgedFigure(text.slice(0, -withSpace.length), decimal);
  return bare ? { figure: bare, unit: unit?.toLowerCase().replace(/(?<=..)s?\.?$/, '') } : undefined;
}

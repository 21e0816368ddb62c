// Compares a figure of the prose with the cells that it may be about.

import { toText } from '../../model/json.js';
import type { Value } from '../../model/value.js';
import { cut, listed } from '../../model/wording.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { scalesStatedIn } from '../../numbers/in-sources.js';
import { DIRECTIONS, NEGATIVE_WORDS } from '../../numbers/words.js';
import { writtenSignOf } from '../../prose/figures.js';
import { stemsOf } from '../../prose/sentences.js';
import { agreesWithDouble } from './number-index.js';
import { cellNumberOf } from './rows.js';
import { describeOccurrence } from './sources.js';
import type { Fact, NamedRow, NamedRows } from './stated-facts.js';

const MAX_LISTED = 12;
const MINUS_WORDS = new Set(stemsOf([DIRECTIONS.down, NEGATIVE_WORDS].join()));

/** A column may also be a path with points. */
export function cellOf(record: Value, column: string): Value | undefined {
  return (
    record.member(column) ?? column.split('.').reduce((value: Value | undefined, key) => value?.member(key), record)
  );
}

/** Whether the figure agrees with one of its rows, or with the sum of the rows that share the first one's label. */
export function isBorneOut(fact: Fact, table: NamedRows, decimal: DecimalMark): boolean {
  if (fact.rows.some((row) => mayAgree(fact, row, decimal) && !dropsMinus(fact, row, table, decimal))) return true;
  const cells = cellsOfFirstLabel(fact);
  const sum = cells.reduce((total, cell) => total + (cellNumberOf(cell, decimal)?.number ?? 0), 0);
  return cells.length > 1 && !fact.figure.isPercent && agreesWithDouble(fact.figure, sum);
}

/** What the data says instead, and where. `expression` is the text of the rule's rows. */
export function describeCells(fact: Fact, expression: string): string {
  const cells = cellsOfFirstLabel(fact);
  const where = describeOccurrence({ source: cells[0] as Value, start: 0, end: 0 }, expression);
  const texts = cells.map(({ data }) => cut(toText(data)));
  return cells.length > 1
    ? `its ${cells.length} rows have ${listed(texts, 'and', MAX_LISTED)}, the first ${where}`
    : `that is ${texts[0]}, ${where}`;
}

function cellsOfFirstLabel({ rows, column }: Fact): Value[] {
  return rows.filter(({ label }) => label === rows[0]?.label).flatMap(({ record }) => cellOf(record, column) ?? []);
}

/** Where a column has both signs, the prose must give a minus by a sign, a bracket or a word. */
function dropsMinus({ column, passage }: Fact, row: NamedRow, { rows }: NamedRows, decimal: DecimalMark): boolean {
  const numberIn = ({ record }: NamedRow): number => {
    const cell = cellOf(record, column);
    return (cell && cellNumberOf(cell, decimal)?.number) ?? 0;
  };
  if (numberIn(row) >= 0 || /(?<![A-Za-z])[-−–]|[(▼↓]|🔻/.test(passage)) return false;
  return !stemsOf(passage).some((stem) => MINUS_WORDS.has(stem)) && rows.some((other) => numberIn(other) > 0);
}

/** An empty cell, or one that is no number, contradicts nothing. */
export function mayAgree({ figure, column, header = '' }: Fact, { record }: NamedRow, decimal: DecimalMark): boolean {
  const cell = cellOf(record, column);
  const { number, isPercent } = (cell && cellNumberOf(cell, decimal)) ?? {};
  if (number === undefined || (figure.isPercent && !isPercent && Math.abs(number) > 100 && header === '')) return true;
  const ofCell = [column, ...record.members().flatMap(({ data }) => (typeof data === 'string' ? data : []))];
  const up = [
    0,
    ...(figure.isPercent || header.includes('%') ? [2] : []),
    ...ofCell.flatMap((each) => scalesStatedIn(each, decimal)),
  ];
  const scales = up.flatMap((scale) => [0, ...scalesStatedIn(header, decimal)].map((down) => scale - down));
  return writtenSignOf(figure) * number >= 0 && agreesWithDouble(figure, number, scales);
}

import { cut } from '../../model/wording.js';
import { toDouble } from '../../numbers/decimal.js';
import { type Interval, intervalsOf } from '../../numbers/hedges.js';
import { CALCULATION_WORDS, DIRECTIONS } from '../../numbers/words.js';
import type { StatedFigure } from '../../prose/figures.js';
import { writtenSignOf } from '../../prose/figures.js';
import { type Sentence, stemsOf, stemsOfKey } from '../../prose/sentences.js';
import { groupBy } from '../../util/collections.js';
import { agreesWithDouble } from './number-index.js';
import type { RowCell, SourceRow } from './rows.js';

// What can be calculated from the rows that a sentence names.

export interface Calculation {
  readonly value: number;
  /** A change or a share is a ratio. Any other result is in the unit of its cells. */
  readonly kind: 'difference' | 'sum' | 'mean' | 'change' | 'share';
  readonly cells: readonly RowCell[];
  describe(): string;
  /** Set in a result: nothing in the sentence suggests a calculation, or says which cells it is on. */
  readonly isByChance?: boolean;
}

/** With more cells or rows than this, some pair would give any figure by chance. */
const MAX_PAIRED = 10;
const MAX_ROWS = 200;
const MEAN_WORDS = new Set(stemsOf(CALCULATION_WORDS.mean));
const RATIO_WORDS = new Set(stemsOf(CALCULATION_WORDS.ratio));
const OTHER_WORDS = new Set(stemsOf([CALCULATION_WORDS.other, DIRECTIONS.up, DIRECTIONS.down].join()));

/** The calculation on the rows that gives the figure. `statedScales` are the powers of ten that their source states. */
export function calculationFor(
  figure: StatedFigure,
  rows: readonly SourceRow[],
  sentence: Sentence,
  statedScales: readonly number[],
  onlyKind?: Calculation['kind'],
): Calculation | undefined {
  const [{ low, high }] = intervalsOf(figure) as [Interval];
  const [middle, width] = [(toDouble(low) + toDouble(high)) / 2, toDouble(high) - toDouble(low)];
  const labels = new Set(rows.slice(0, MAX_PAIRED).flatMap(({ label }) => stemsOf(label)));
  const says = (stems: ReadonlySet<string>): boolean =>
    sentence.words.some(({ stem }) => stems.has(stem) && !labels.has(stem));
  // Each further calculation lets more wrong figures pass by chance.
  const isAboutMean = says(MEAN_WORDS) && !says(OTHER_WORDS) && !says(RATIO_WORDS);
  const isInPoints = /^ ?(?:percentage points?|pp)\b/.test(sentence.between(figure.end, figure.end + 20));
  const mayBeRatio = figure.decimals > 0 && !figure.isMoney && says(RATIO_WORDS);
  const isSuggested = ({ cells }: Calculation): boolean =>
    [MEAN_WORDS, RATIO_WORDS, OTHER_WORDS].some(says) ||
    writtenSignOf(figure) !== 0 ||
    !rows.some((row) => cells.every((cell) => row.cells.includes(cell))) ||
    cells.every(({ header }) => header === '' || says(new Set(stemsOfKey(header))));
  /** The powers of ten by which the result may give the figure. */
  const scalesOf = ({ kind, cells }: Calculation): readonly number[] => {
    if ((isAboutMean && kind !== 'mean') || (onlyKind && kind !== onlyKind)) return [];
    if (isInPoints) return kind === 'difference' ? [0, 2] : [];
    if (kind === 'change') return figure.isPercent ? [2] : [];
    if (kind === 'share') return figure.isPercent ? [2] : mayBeRatio ? [0] : [];
    if (!figure.isPercent) return [0, ...statedScales];
    const largest = Math.max(
      ...cells.slice(0, MAX_ROWS).map(({ number, isPercent }) => (isPercent ? 2 : Math.abs(number))),
    );
    return largest <= 1 ? [0, 2] : largest <= 100 ? [0] : [];
  };
  let byChance: Calculation | undefined;
  for (const calculation of calculationsOf(rows, sentence)) {
    const scales = scalesOf(calculation);
    // Doubles rule out most results, and exact arithmetic is slow.
    const isNear = scales.some((scale) => Math.abs(Math.abs(calculation.value) * 10 ** scale - middle) <= width);
    if (!(isNear || figure.possibleScale) || !agreesWithDouble(figure, calculation.value, scales)) continue;
    if (isSuggested(calculation)) return calculation;
    byChance ??= { ...calculation, isByChance: true };
  }
  return byChance;
}

function* calculationsOf(rows: readonly SourceRow[], sentence: Sentence): Generator<Calculation> {
  const stems = new Set(sentence.words.map(({ stem }) => stem));
  const mentioned = (cells: readonly RowCell[]): readonly RowCell[] =>
    cells.length <= MAX_PAIRED
      ? cells
      : cells.filter(({ header }) => stemsOfKey(header).some((stem) => stems.has(stem)));
  for (const { cells } of rows.length <= MAX_PAIRED ? rows : []) yield* calculationsOn(cells, mentioned(cells));
  for (const alike of groupBy(rows.slice(0, MAX_ROWS), ({ table }) => table).values())
    for (const column of groupBy(
      alike.flatMap(({ cells }) => mentioned(cells)),
      (cell) => cell.column,
    ).values())
      yield* calculationsOn(column, column);
}

function* calculationsOn(all: readonly RowCell[], paired: readonly RowCell[]): Generator<Calculation> {
  for (const [index, first] of paired.length <= MAX_PAIRED ? paired.entries() : [])
    for (const second of paired.slice(index + 1)) {
      if (first.isPercent !== second.isPercent) continue;
      const [a, b, cells] = [first.number, second.number, [first, second]];
      yield { value: a - b, kind: 'difference', cells, describe: () => `${a} − ${b}` };
      yield* totalsOf(cells);
      for (const [x, y] of [
        [a, b],
        [b, a],
      ] as const) {
        yield { value: (x - y) / y, kind: 'change', cells, describe: () => `the change from ${y} to ${x}` };
        yield { value: x / y, kind: 'share', cells, describe: () => `${x} / ${y}` };
      }
    }
  for (const cells of groupBy(all, ({ isPercent }) => isPercent).values()) {
    if (cells.length <= 2) continue;
    const [sum, mean] = totalsOf(cells);
    yield* [sum, mean];
    for (const { number } of cells.length <= MAX_PAIRED ? cells : [])
      yield { value: number / sum.value, kind: 'share', cells, describe: () => `${number} / (${sum.describe()})` };
  }
}

function totalsOf(cells: readonly RowCell[]): [Calculation, Calculation] {
  const value = cells.reduce((sum, { number }) => sum + number, 0);
  const terms = (): string => cut(cells.map(({ number }) => number).join(' + '), 120);
  return [
    { value, kind: 'sum', cells, describe: terms },
    {
      value: value / cells.length,
      kind: 'mean',
      cells,
      describe: () => `(${terms()}) / ${cells.length}`,
    },
  ];
}

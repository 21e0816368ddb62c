import { decimalOfSource } from '../../documents/decimal-mark.js';
import type { Origin } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import { toDouble } from '../../numbers/decimal.js';
import { absolute, compare, isExact } from '../../numbers/exact.js';
import type { Figure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { type Interval, intervalsOf, isInInterval, roundingOf, scaledInterval } from '../../numbers/hedges.js';
import { type NumberReading, readDigits, scalesStatedIn } from '../../numbers/in-sources.js';
import { readNumberWords } from '../../numbers/in-words.js';
import { withoutNonSources } from '../../prose/non-figures.js';
import { partitionPoint, type Span } from '../../util/lines.js';
import { once } from '../../util/once.js';
import type { OccurrenceFilter } from './claim.js';
import { type Occurrence, type Sources, searchableText } from './sources.js';

interface SourceNumber extends Occurrence, NumberReading {
  /** `number` as a double, for fast sorting. */
  readonly double: number;
}

/** A source is crowded around a figure if it has over half of this many values nearest to the figure. */
const NEAREST_VALUES = 100;

/** Every number in some sources, without its sign, in order. */
export class NumberIndex {
  private readonly numbers: SourceNumber[] = [];
  private readonly doubles: readonly number[];
  private readonly statedScales: () => ReadonlyMap<Origin | undefined, ReadonlySet<number>>;

  constructor({ leaves, keys }: Pick<Sources, 'leaves' | 'keys'>, decimal: DecimalMark) {
    for (const source of leaves) this.read(source, decimalOfSource(source.place?.origin, decimal));
    this.numbers.sort((a, b) => a.double - b.double);
    this.doubles = this.numbers.map(({ double }) => double);
    this.statedScales = once(() => {
      const scales = new Map<Origin | undefined, Set<number>>();
      const note = (origin: Origin | undefined, text: string): void => {
        for (const scale of scalesStatedIn(text, decimalOfSource(origin, decimal)))
          scales.set(origin, (scales.get(origin) ?? new Set<number>()).add(scale));
      };
      for (const source of leaves) note(source.place?.origin, searchableText(source));
      for (const [origin, names] of keys) for (const name of names) note(origin, name);
      return scales;
    });
  }

  private read(source: Value, decimal: DecimalMark): void {
    const add = ({ number, sign, start, end, hasOwnScale }: NumberReading): unknown =>
      this.numbers.push({ source, start, end, number, sign, hasOwnScale, double: toDouble(number) });
    const addPlain = (number: number, { start, end }: Span): unknown =>
      add({ number, sign: 0, start, end, hasOwnScale: false });
    const { data } = source;
    if (isExact(data))
      add({
        number: absolute(data),
        sign: Math.sign(compare(data, 0)) as -1 | 0 | 1,
        start: 0,
        end: 0,
        hasOwnScale: false,
      });
    const text = searchableText(source);
    if (text === '') return;
    if (/\d/.test(text)) {
      // A cell that is just a number has a sign, even where none is written. Brackets leave the sign open.
      const isLone = /^[^\w(]{0,3}\d[\d.,]*%?$/.test(text) && source.place?.field !== undefined && !/-\s/.test(text);
      const searched = isLone && text.length < 8 ? text : withoutNonSources(text, decimal, addPlain);
      readDigits(searched, decimal, (reading) => add(isLone && reading.sign === 0 ? { ...reading, sign: 1 } : reading));
    }
    readNumberWords(text, (number, start, end) => addPlain(number, { start, end }));
  }

  /** The powers of ten that the source's file states for its numbers. */
  scalesOf(source: Value): number[] {
    return [...(this.statedScales().get(source.place?.origin) ?? [])];
  }

  /** A number that agrees with the figure, whose value has no sign. `sign` is the one that was written. */
  find(figure: Figure, sign: number, isEligible: OccurrenceFilter): Occurrence | undefined {
    const fits = (each: SourceNumber): boolean => each.sign * sign >= 0 && isEligible(each);
    // Most figures are copied exactly, and need no arithmetic.
    let found = this.findIn({ low: figure.value, high: figure.value }, fits);
    for (const interval of found ? [] : intervalsOf(figure)) {
      found ??= this.findIn(interval, fits);
      if (figure.isPercent) found ??= this.findIn(scaledInterval(interval, -2), fits);
      for (const scale of !found && mayTakeStatedScale(figure) ? [3, 6, 9] : [])
        found ??= this.findIn(
          scaledInterval(interval, -scale),
          (each) => !each.hasOwnScale && this.scalesOf(each.source).includes(scale) && fits(each),
        );
    }
    return found;
  }

  /** Whether the sources hold so many values like the figure that its being among them proves nothing. */
  isCrowdedAround(figure: Figure): boolean {
    const unit = 2 * toDouble(roundingOf(figure));
    const first = Math.max(0, Math.round(toDouble(figure.value) / unit) - NEAREST_VALUES / 2);
    const units = figure.isPercent ? [unit, unit / 100] : [unit];
    const held = new Set<number>();
    for (const each of this.numbers.length > NEAREST_VALUES / 2 ? units : []) {
      // Goes from one value that is held to the next.
      let index = this.indexOf((first - 0.5) * each);
      for (let step = this.stepAt(index, each); step < first + NEAREST_VALUES; step = this.stepAt(index, each)) {
        held.add(step);
        index = Math.max(index + 1, this.stepAt(index + 1, each) > step ? 0 : this.indexOf((step + 0.5) * each));
      }
    }
    return held.size > NEAREST_VALUES / 2;
  }

  private stepAt(index: number, unit: number): number {
    return Math.round((this.doubles[index] ?? Number.POSITIVE_INFINITY) / unit);
  }

  private findIn(interval: Interval, fits: (each: SourceNumber) => boolean): Occurrence | undefined {
    const high = toDouble(interval.high);
    for (let index = this.indexOf(toDouble(interval.low)); index < this.numbers.length; index++) {
      const each = this.numbers[index] as SourceNumber;
      if (each.double > high) break;
      if (isInInterval(each.number, interval) && fits(each)) return each;
    }
    return undefined;
  }

  private indexOf(double: number): number {
    return partitionPoint(this.doubles, (each) => each < double);
  }
}

/** A figure with a scale, or one that is long enough to have had a scale multiplied out. */
export function mayTakeStatedScale({ scale, possibleScale, digits, isPercent }: Figure): boolean {
  return !isPercent && (scale > 0 || possibleScale !== undefined || digits.length > 7);
}

/** Whether the figure agrees with a number that is only a double, in any of the scales. Signs are left out. */
export function agreesWithDouble(figure: Figure, number: number, scales: readonly number[] = [0]): boolean {
  return intervalsOf({ ...figure, value: absolute(figure.value) }).some(({ low, high, without }) =>
    scales.some((scale) => {
      const size = Number((Math.abs(number) * 10 ** scale).toPrecision(14));
      return toDouble(low) <= size && size <= toDouble(high) && (without === undefined || size !== toDouble(without));
    }),
  );
}

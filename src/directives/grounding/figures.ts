import { decimalOfSource } from '../../documents/decimal-mark.js';
import type { Value } from '../../model/value.js';
import { show } from '../../model/wording.js';
import { toDouble } from '../../numbers/decimal.js';
import { absolute, compare, type Exact, isExact } from '../../numbers/exact.js';
import type { Figure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { type Interval, intervalsOf, isInInterval, scaledInterval } from '../../numbers/hedges.js';
import { readDigits, readNumberWords } from '../../numbers/in-sources.js';
import { figuresIn, placeOfFigure } from '../../prose/figures.js';
import { partitionPoint } from '../../util/lines.js';
import type { Claim, ClaimKind, NearMiss, OccurrenceFilter, SourceIndex } from './claim.js';
import { type Occurrence, searchableText } from './sources.js';

interface FigureClaim extends Claim {
  /** The value is unsigned. */
  readonly figure: Figure;
}

interface SourceNumber extends Occurrence {
  readonly number: Exact;
  /** `number` as a double, for fast sorting. */
  readonly double: number;
}

/** Small whole numbers are not checked: they count things in the sentence, and occur in any source by chance. */
const MAX_SMALL_COUNT = 10;

export const figures: ClaimKind<FigureClaim> = {
  key: 'figures',
  noun: 'figure',
  nearMissPrefix: 'the nearest number is',
  advice: 'correct the figure, put it in the data if it is true, or remove it',
  instruction: (sources) => `Take every figure from ${sources}. To round one further, write "about".`,
  inventedClaims: ['It is 7391846205.', 'It is 0.000073918.', 'It is 0,000073918.'],

  claimsIn: (section, decimal) =>
    figuresIn(section, decimal)
      .filter((figure) => !isSmallCount(figure))
      .map((figure) => ({
        place: placeOfFigure(section, figure),
        text: figure.text,
        figure: { ...figure, value: absolute(figure.value) },
      })),

  index: (leaves, decimal) => new NumberIndex(leaves, decimal),
};

function isSmallCount({ value, decimals, scale, isMoney, isPercent }: Figure): boolean {
  return !isMoney && !isPercent && decimals === 0 && scale === 0 && compare(absolute(value), MAX_SMALL_COUNT) <= 0;
}

class NumberIndex implements SourceIndex<FigureClaim> {
  private readonly numbers: SourceNumber[] = [];

  constructor(leaves: readonly Value[], decimal: DecimalMark) {
    for (const source of leaves) {
      const note = (number: Exact, start: number, end: number): unknown =>
        this.numbers.push({ source, start, end, number, double: toDouble(number) });
      const text = searchableText(source);
      if (isExact(source.data)) note(absolute(source.data), 0, 0);
      readDigits(text, decimalOfSource(source.place?.origin, decimal), note);
      readNumberWords(text, note);
    }
    this.numbers.sort((a, b) => a.double - b.double);
  }

  find({ figure }: FigureClaim, isEligible: OccurrenceFilter): Occurrence | undefined {
    // Most figures are copied exactly, and need no arithmetic.
    let found = this.findIn({ low: figure.value, high: figure.value }, isEligible);
    for (const interval of found ? [] : intervalsOf(figure)) {
      found ??= this.findIn(interval, isEligible);
      if (figure.isPercent) found ??= this.findIn(scaledInterval(interval, -2), isEligible);
    }
    return found;
  }

  private findIn(interval: Interval, isEligible: OccurrenceFilter): Occurrence | undefined {
    const high = toDouble(interval.high);
    for (let index = this.indexOf(toDouble(interval.low)); index < this.numbers.length; index++) {
      const each = this.numbers[index] as SourceNumber;
      if (each.double > high) break;
      if (isInInterval(each.number, interval) && isEligible(each)) return each;
    }
    return undefined;
  }

  private indexOf(double: number): number {
    return partitionPoint(this.numbers, (each) => each.double < double);
  }

  nearest({ figure }: FigureClaim, isEligible: OccurrenceFilter): NearMiss | undefined {
    const value = toDouble(figure.value);
    const candidates = (figure.isPercent ? [value, value / 100] : [value]).flatMap((wanted) =>
      [-1, 1].flatMap((step) => {
        let index = this.indexOf(wanted) + Math.min(step, 0);
        while (this.numbers[index] && !isEligible(this.numbers[index] as SourceNumber)) index += step;
        const found = this.numbers[index];
        return found ? { found, distance: Math.abs(found.double - wanted) / (wanted || 1) } : [];
      }),
    );
    const best = candidates.sort((a, b) => a.distance - b.distance)[0];
    return best && { text: show(best.found.number), occurrence: best.found, distance: best.distance };
  }
}

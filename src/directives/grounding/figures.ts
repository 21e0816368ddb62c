import { show } from '../../model/wording.js';
import { absolute, compare } from '../../numbers/exact.js';
import { type Figure, parseFigure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { figuresAndWordsIn, mayBeYear, placeOfFigure, type StatedFigure, writtenSignOf } from '../../prose/figures.js';
import { unwrappedText } from '../../prose/searchable.js';
import type { Section } from '../../prose/section.js';
import { type Sentence, sentenceAt, stemsOfKey } from '../../prose/sentences.js';
import { isInside } from '../../prose/urls.js';
import { partitionPoint, type Span } from '../../util/lines.js';
import { once } from '../../util/once.js';
import { calculationFor } from './calculations.js';
import type { Claim, ClaimKind, NearMiss, OccurrenceFilter, SourceIndex, Support } from './claim.js';
import { fieldPhrasesOf } from './field-words.js';
import { agreesWithDouble, mayTakeStatedScale, NumberIndex } from './number-index.js';
import { type RowCell, RowIndex, type SourceRow } from './rows.js';
import type { Occurrence, Sources } from './sources.js';
import { statedChangeIn } from './stated-change.js';

interface FigureClaim extends Claim {
  /** The value is unsigned. */
  readonly figure: StatedFigure;
  readonly sentence: () => Sentence;
}

/** Small whole numbers are not checked: they count things in the sentence, and occur in any source by chance. */
const MAX_SMALL_COUNT = 10;

const MAX_HINTED_ROWS = 200;

export const figures: ClaimKind<FigureClaim> = {
  key: 'figures',
  noun: 'figure',
  nearMissPrefix: 'the sentence seems to be about',
  advice: 'correct the figure, put it in the data if it is true, or remove it',
  instruction: (sources) =>
    `Take every figure from ${sources}. To round one further, write "about". If you calculate one, name its rows in the same sentence.`,
  inventedClaims: ['It is 7391846205.', 'It is 0.000073918.', 'It is 0,000073918.'],
  claimsIn,
  index: (sources, decimal) => new FigureSources(sources, decimal),
};

function claimsIn(section: Section, decimal: DecimalMark): FigureClaim[] {
  const all = figuresAndWordsIn(section, decimal);
  const text = unwrappedText(section.prose);
  const percentCells = section
    .within(section.prose.rows)
    .flatMap(({ cells = [] }) => cells.filter(({ header }) => header.includes('%')));
  const hasPercentAsUnit = ({ start, isMoney }: StatedFigure): boolean => !isMoney && isInside(percentCells, start);
  const claimOf = (figure: StatedFigure): FigureClaim => ({
    place: placeOfFigure(section, figure),
    text: figure.text,
    figure: { ...figure, value: absolute(figure.value), isPercent: figure.isPercent || hasPercentAsUnit(figure) },
    sentence: () => sentenceAt(section, figure.start),
  });
  const claims = new Map<Span, FigureClaim>(
    all.flatMap((figure) => (isSmallCount(figure) ? [] : [[figure, claimOf(figure)]])),
  );
  const mayBeStarts = all.filter(({ start }) => /\bfrom\b[^.\n]*$/i.test(text.slice(Math.max(0, start - 24), start)));
  for (const sentence of new Set(mayBeStarts.map(({ start }) => sentenceAt(section, start)))) {
    const [first, end] = [sentence.start, sentence.end].map((at) => partitionPoint(all, ({ start }) => start < at));
    const change = statedChangeIn(sentence, all.slice(first, end), decimal);
    if (!change) continue;
    const { from, to, direction, size } = change;
    const premises = [from, to].flatMap((each) => claims.get(each) ?? []);
    const ends = `from ${from.text} to ${to.text}`;
    if (size && !change.isWrongWay) {
      const wrong = `the change ${ends} is ${size.right}, and not ${size.figure.text}; correct whichever is wrong`;
      const verdict = { premises, holds: !size.right, text: size.right ? wrong : `the change ${ends}` };
      claims.set(size.figure, { ...claimOf(size.figure), verdict });
    }
    if (!change.isWrongWay) continue;
    const message = `${show(direction.text)} does not fit a change ${ends}; correct the word, or the figures`;
    const place = section.placeAt(`direction ${direction.start}`, () => section.prose.spanInFile(direction));
    claims.set(direction, {
      ...claimOf(from),
      place,
      text: direction.text,
      verdict: { premises, holds: false, text: message },
    });
  }
  return [...claims.values()];
}

function isSmallCount({ value, decimals, scale, isMoney, isPercent }: Figure): boolean {
  return !isMoney && !isPercent && decimals === 0 && scale === 0 && compare(absolute(value), MAX_SMALL_COUNT) <= 0;
}

class FigureSources implements SourceIndex<FigureClaim> {
  private readonly numbers: NumberIndex;
  private readonly rows: () => RowIndex;

  constructor(
    sources: Pick<Sources, 'leaves' | 'values' | 'keys'>,
    private readonly decimal: DecimalMark,
  ) {
    this.numbers = new NumberIndex(sources, decimal);
    this.rows = once(() => new RowIndex(sources.values, decimal));
  }

  find(claim: FigureClaim, isEligible: OccurrenceFilter): Support | undefined {
    const { figure } = claim;
    const found = this.numbers.find(figure, writtenSignOf(figure), isEligible) ?? this.findApart(figure, isEligible);
    if (found && !this.numbers.isCrowdedAround(figure)) return found;
    if (this.rows().isEmpty) return found && { ...found, isByChance: true };
    const rows = this.rows().namedIn(claim.sentence());
    const isInNamedRow = (): boolean =>
      rows.some(({ cells }) =>
        cells.some(({ number }) => agreesWithDouble(figure, number, figure.isPercent ? [0, 2] : [0])),
      );
    if (found && isInNamedRow()) return found;
    return this.calculate(claim, rows, isEligible) ?? (found && { ...found, isByChance: true });
  }

  /** `12 345` may also be two numbers. */
  private findApart(figure: StatedFigure, isEligible: OccurrenceFilter): Occurrence | undefined {
    const parts = figure.digits.includes(' ')
      ? figure.text.split(/(?<=\d) (?=[1-9])/).map((part) => parseFigure(part, this.decimal))
      : [];
    const found = parts.flatMap((part) =>
      part && isSmallCount(part) ? [] : [part && this.numbers.find(part, 0, isEligible)],
    );
    return parts.length > 1 && found.every(Boolean) ? found[0] : undefined;
  }

  private calculate(
    { figure, sentence }: FigureClaim,
    named: readonly SourceRow[],
    isEligible: OccurrenceFilter,
  ): Support | undefined {
    // Naming two keys says little. "36 tests passed" must not pass for 240 tests less 204 that passed.
    const rows = named.length > 0 ? named : this.rows().lonersNamedByKeys(sentence());
    const onlyKind = named.length > 0 ? undefined : 'share';
    const [first] = rows[0]?.cells ?? [];
    if (!first || mayBeYear(figure)) return undefined;
    const stated = mayTakeStatedScale(figure) ? this.numbers.scalesOf(first.source) : [];
    const eligible = rows.filter(({ cells }) =>
      cells.slice(0, 1).every(({ source }) => isEligible({ source, start: 0, end: 0 })),
    );
    const {
      cells: [cell] = [],
      describe,
      isByChance,
    } = calculationFor(figure, eligible, sentence(), stated, onlyKind) ?? {};
    return cell && { source: cell.source, start: 0, end: 0, working: describe?.(), isByChance };
  }

  /** The cell that the sentence names, if it names just one. */
  nearest({ figure, sentence }: FigureClaim, isEligible: OccurrenceFilter): NearMiss | undefined {
    const { after, before } = fieldPhrasesOf(figure, sentence(), this.decimal);
    const named = this.rows().namedIn(sentence());
    const cellsOf = (rows: readonly SourceRow[]): RowCell[] =>
      rows
        .slice(0, MAX_HINTED_ROWS)
        .flatMap(({ cells }) =>
          cells.filter(({ header }) => [...after, ...before].includes(stemsOfKey(header).join(' '))),
        );
    const [cell, other] = cellsOf(named).length > 0 ? cellsOf(named) : cellsOf(this.rows().loners);
    const occurrence = cell && { source: cell.source, start: 0, end: 0 };
    return occurrence && !other && isEligible(occurrence)
      ? { text: show(cell.source.data), occurrence, distance: 0 }
      : undefined;
  }
}

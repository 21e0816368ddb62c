import { toDouble } from '../../numbers/decimal.js';
import { absolute, compare } from '../../numbers/exact.js';
import { type Figure, haveSameUnit } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { type Interval, intervalsOf } from '../../numbers/hedges.js';
import { DIRECTIONS, entriesIn } from '../../numbers/words.js';
import { mayBeYear, type StatedFigure } from '../../prose/figures.js';
import { type Sentence, stemsOf, type Word } from '../../prose/sentences.js';
import type { Span } from '../../util/lines.js';
import { startWithHedge } from './field-words.js';

// A sentence such as "Orders rose 25%, from 400 to 500" can be held to its own two ends.

export interface StatedChange {
  readonly from: StatedFigure;
  readonly to: StatedFigure;
  readonly direction: Word;
  readonly isWrongWay: boolean;
  /** The size of the change, if the sentence gives one. `right` is set if that does not follow from the ends. */
  readonly size?: { readonly figure: StatedFigure; readonly right: string | undefined } | undefined;
}

const SIGNS = new Map([
  ...entriesIn(DIRECTIONS.up).map((word) => [word, 1] as const),
  ...entriesIn(DIRECTIONS.down).map((word) => [word, -1] as const),
]);

/** With one of these, the two ends may not be those of the change. */
const UNCLEAR =
  /n['’]t\b|\b(?:not|never|rang(?:e[sd]?|ing)|var(?:y|ies|ied|ying)|between|rank\w*|place|position|respectively|fluctuat\w+|then|anywhere|going|moving|switching|scaling)\b/i;
const NEW_CLAUSE = /[;:]|\b(?:as|while|when|because|after|although|but|and|with|since|that|which|despite|due)\b/i;
/** The size is then that of each step, or a factor. */
const NOT_THE_SIZE =
  /^\s?(?:x\b|×|times|-?fold|(?:a|per|each|every) \w|annual|yearly|month|daily|on average|CAGR|basis|bps)/i;
const NO_UNIT =
  /^(?:to|from|in|on|at|for|over|during|last|thi|a|an|the|by|and|or|up|down|now|today|year|after|while|as|with|between|within|across|since)$/;

/** Undefined unless the sentence has one word of direction, one "from A" and one "to B", and is clear about them. */
export function statedChangeIn(
  sentence: Sentence,
  figures: readonly StatedFigure[],
  decimal: DecimalMark,
): StatedChange | undefined {
  const { words } = sentence;
  const leadOf = (figure: StatedFigure): Word | undefined => {
    const start = startWithHedge(figure, sentence, decimal);
    const word = words[sentence.indexFrom(start) - 1];
    return word && sentence.between(word.end, start).trim() === '' ? word : undefined;
  };
  const after = (lead: string): StatedFigure[] =>
    figures.filter((each) => !mayBeYear(each) && leadOf(each)?.stem === lead);
  const [[from, otherFrom], [to, otherTo]] = [after('from'), after('to')];
  const [direction, otherDirection] = words.filter(({ text }) => SIGNS.has(text.toLowerCase()));
  if (!from || !to || !direction || otherFrom || otherTo || otherDirection || UNCLEAR.test(sentence.text))
    return undefined;
  const [start, end] = [
    Math.min(from.start, to.start, direction.start),
    Math.max(from.start, to.start, direction.start),
  ];
  if (NEW_CLAUSE.test(sentence.between(start, end)) || /^up to/i.test(sentence.between(direction.start, to.start)))
    return undefined;
  const textAfter = ({ end }: Span): string => sentence.between(end, end + 20);
  const unitOf = (figure: StatedFigure): string | undefined => {
    const [unit] = stemsOf(/^\s?[A-Za-zµ]+/.exec(textAfter(figure))?.[0] ?? '');
    return unit === undefined || NO_UNIT.test(unit) ? undefined : unit;
  };
  const [first, second] = from.start < to.start ? [from, to] : [to, from];
  const isNegative = [from, to].some(({ value }) => compare(value, 0) < 0);
  const isInParts = [from, to].some((each) => unitOf(each) && /^\s?[a-z]+ \d+\s?[a-z]/i.test(textAfter(each)));
  const unitsDiffer = (unitOf(first) || (first.isMoney && !second.isMoney)) && unitOf(first) !== unitOf(second);
  if (isNegative || isInParts || unitsDiffer || !haveSameUnit([from, to])) return undefined;
  // In "from 5 to 3 million", the 5 may be millions too.
  const scaleFor = (own: StatedFigure, other: StatedFigure): number[] => [
    0,
    own.scale ? 0 : other.scale || other.possibleScale || 0,
    own.possibleScale ?? 0,
  ];
  const readings = scaleFor(from, to).flatMap((a) =>
    scaleFor(to, from).map((b) => [boundsOf(from, a), boundsOf(to, b)] as const),
  );
  const sign = SIGNS.get(direction.text.toLowerCase()) as number;
  const isWrongWay = readings.every(([a, b]) => (b.value - a.value) * sign < 0);

  const [figure, otherSize] = figures.filter((each) => {
    const lead = leadOf(each);
    const isOf = lead?.stem === 'of' && lead.start === direction.end + 1;
    return each !== from && each !== to && !mayBeYear(each) && (lead === direction || lead?.stem === 'by' || isOf);
  });
  // In "speed drops 40% from 16 to 64 threads", the ends are those of the cause.
  const unit = unitOf(second);
  if (isWrongWay && figure && unit && !words.some(({ stem, start: at }) => stem === unit && at < start))
    return undefined;
  const isOtherUnit =
    figure && !figure.isPercent && !from.isPercent && unitOf(figure) && unitOf(figure) !== unitOf(second);
  if (
    !figure ||
    otherSize ||
    isOtherUnit ||
    NOT_THE_SIZE.test(sentence.between(figure.end, figure.end + 14)) ||
    /\baverag/i.test(sentence.text)
  )
    return { from, to, direction, isWrongWay };
  const follows = readings.some(([a, b]) => sizesOf(a, b, figure, from).some((size) => overlaps(figure, size)));
  const [{ value: a }, { value: b }] =
    readings.find(([x, y]) => y.value / x.value < 100 && x.value / y.value < 100) ?? (readings[0] as [Bounds, Bounds]);
  const right = figure.isPercent
    ? `${Number(((100 * Math.abs(b - a)) / a).toPrecision(3))}%`
    : String(Number(Math.abs(b - a).toPrecision(12)));
  return { from, to, direction, isWrongWay, size: { figure, right: follows || a === 0 ? undefined : right } };
}

interface Bounds {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** A plain whole number is exact. Any other end may have been rounded. */
function boundsOf(figure: StatedFigure, power: number): Bounds {
  const [{ low, high }] = intervalsOf(figure) as [Interval];
  const isExactEnd = figure.decimals === 0 && figure.scale + power === 0 && !figure.hedge && !figure.isPercent;
  const [value = 0, ...ends] = [figure.value, low, high].map((each) => toDouble(each) * 10 ** power);
  return { value, low: isExactEnd ? value : (ends[0] ?? 0), high: isExactEnd ? value : (ends[1] ?? 0) };
}

/** The least and the greatest that the size could be. Between percentages, it may be in points. */
function sizesOf(a: Bounds, b: Bounds, size: Figure, from: Figure): [number, number][] {
  const unsigned = (low: number, high: number): [number, number] =>
    low <= 0 && high >= 0
      ? [0, Math.max(-low, high)]
      : [Math.min(Math.abs(low), Math.abs(high)), Math.max(Math.abs(low), Math.abs(high))];
  const difference = unsigned(b.low - a.high, b.high - a.low);
  const percentage = unsigned(100 * (b.low / a.high - 1), 100 * (b.high / a.low - 1));
  return size.isPercent ? [percentage, ...(from.isPercent ? [difference] : [])] : [difference];
}

function overlaps(figure: Figure, [low, high]: readonly [number, number]): boolean {
  return intervalsOf({ ...figure, value: absolute(figure.value) }).some(
    (interval) => toDouble(interval.low) <= high * (1 + 1e-12) && low * (1 - 1e-12) <= toDouble(interval.high),
  );
}

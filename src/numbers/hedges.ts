// Words such as "over" and "about", and which values a figure agrees with.

import { absolute, add, compare, divide, type Exact, multiply, scaled, subtract } from './exact.js';
import { type Figure, type Hedge, parseFigure } from './figure.js';
import type { DecimalMark } from './grammar.js';

const WORDS: readonly (readonly [Hedge, string])[] = [
  ['over', 'over|above|(?:more|greater|higher) than|at least|not? (?:less|fewer) than|exceed(?:s|ed|ing)?|upwards? of'],
  ['under', 'under|below|(?:less|fewer|lower) than|at most|not? more than|nearly|almost|up to'],
  ['about', 'about|around|roughly|approximately|approx\\.?|circa|ca\\.|close to|near|an estimated|some'],
];
const SIGNS: Readonly<Record<string, Hedge>> = {
  ...{ '>': 'over', '≥': 'over', '>=': 'over', '<': 'under', '≤': 'under', '<=': 'under' },
  ...{ '~': 'about', '≈': 'about', '∼': 'about' },
};
const SIGN = '[<>]=?|[≥≤~≈∼]';

/** A hedge before a figure. Use it in a regex that ignores case. */
export const HEDGE_PATTERN = `(?:\\b(?:(?:just|well|slightly) )?(?:${WORDS.map(([, words]) => words).join('|')}) |(?:${SIGN}) ?)`;

const BEFORE = new RegExp(`(?:\\b(?:${WORDS.map(([, words]) => `(${words})`).join('|')})\\s|(${SIGN})\\s?)$`, 'i');
const AFTER = /^(?:(\+(?!\s?\d)|-plus\b| or more\b)|( or (?:less|fewer)\b)|(-?ish\b| or so\b))/;
const LONGEST_HEDGE = 20;

/** The hedge of the figure that stands between two offsets of a text. */
export function hedgeAround(text: string, start: number, end: number): Hedge | undefined {
  const before = BEFORE.exec(text.slice(Math.max(0, start - LONGEST_HEDGE), start));
  const match = before ?? AFTER.exec(text.slice(end, end + LONGEST_HEDGE));
  return match ? (WORDS.find((_, index) => match[index + 1])?.[0] ?? SIGNS[match[4] ?? '']) : undefined;
}

const OUTER_HEDGE = new RegExp(`^${HEDGE_PATTERN}|\\+$`, 'gi');

/** As `parseFigure`, for a text that may also have a hedge in words. */
export function parseHedgedFigure(text: string, decimal: DecimalMark): Figure | undefined {
  const bare = text.replace(OUTER_HEDGE, '');
  const [figure, start] = [parseFigure(bare, decimal), text.indexOf(bare)];
  return figure && { ...figure, hedge: hedgeAround(text, start, start + bare.length) };
}

export interface Interval {
  readonly low: Exact;
  readonly high: Exact;
  /** The bound that is excluded, if either is. */
  readonly without?: Exact;
}

export function isInInterval(value: Exact, { low, high, without }: Interval): boolean {
  return (
    compare(low, value) <= 0 && compare(value, high) <= 0 && (without === undefined || compare(value, without) !== 0)
  );
}

/** Half a unit of the figure's last digit. */
export function roundingOf({ decimals, scale }: Figure): Exact {
  return scaled(5n, scale - decimals - 1);
}

/** The values that the figure agrees with: one interval for each possible scale. A tie may be rounded either way. */
export function intervalsOf(figure: Figure): Interval[] {
  const { value, hedge, digits, possibleScale } = figure;
  const rounding = roundingOf(figure);
  const zeros = /(?<=[1-9])0*$/.exec(digits.replace(/e.*|\D/gi, ''))?.[0].length ?? 0;
  const step = multiply(rounding, scaled(2n, zeros));
  const [half, twentieth] = [divide(step, 2), divide(absolute(value), 20)];
  const margin = hedge === 'about' ? (compare(half, twentieth) > 0 ? half : twentieth) : rounding;
  const [low, high] = [
    subtract(value, hedge === 'under' ? step : margin),
    add(value, hedge === 'over' ? step : margin),
  ];
  const interval = { low, high, without: hedge === 'over' ? high : hedge === 'under' ? low : undefined };
  return possibleScale ? [interval, scaledInterval(interval, possibleScale)] : [interval];
}

/** The interval times ten to the `exponent`. */
export function scaledInterval({ low, high, without }: Interval, exponent: number): Interval {
  const scale = (bound: Exact): Exact => multiply(bound, scaled(1n, exponent));
  return { low: scale(low), high: scale(high), without: without === undefined ? undefined : scale(without) };
}

export function agrees(figure: Figure, value: Exact): boolean {
  return intervalsOf(figure).some((interval) => isInInterval(value, interval));
}

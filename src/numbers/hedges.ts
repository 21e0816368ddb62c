// Words such as "over" and "about", and which values a figure agrees with.

import { escapeRegex } from '../util/regex.js';
import { absolute, add, compare, divide, type Exact, multiply, scaled, subtract } from './exact.js';
import { type Figure, type Hedge, parseFigure } from './figure.js';
import type { DecimalMark } from './grammar.js';
import { ALSO_ENGLISH, entriesIn, HEDGES } from './words.js';

const SIGNS: Readonly<Record<string, Hedge>> = {
  ...{ '>': 'over', '≥': 'over', '>=': 'over', '<': 'under', '≤': 'under', '<=': 'under' },
  ...{ '~': 'about', '≈': 'about', '∼': 'about' },
};
const SIGN = '[<>]=?|[≥≤~≈∼]';
const SIGN_BEFORE = new RegExp(`(${SIGN})\\s?$`);
const AFTER = /^(?:(\+(?!\s?\d)|-plus\b| or more\b)|( or (?:less|fewer)\b)|(-?ish\b| or so\b))/;
const KINDS = ['over', 'under', 'about'] as const;
const LONGEST_HEDGE = 24;
const MAX_HEDGE_WORDS = 3;

const BY_WORDS = new Map(KINDS.flatMap((kind) => entriesIn(HEDGES[kind]).map((words) => [words, kind] as const)));

function hedgeFor(words: string, decimal: DecimalMark): Hedge | undefined {
  return decimal === '.' && ALSO_ENGLISH.has(words) ? undefined : BY_WORDS.get(words);
}

/** A hedge before a figure. Use it in a regex that ignores case. */
export function hedgePattern(decimal: DecimalMark): string {
  const words = [...BY_WORDS.keys()].filter((each) => hedgeFor(each, decimal)).map(escapeRegex);
  return `(?:(?<![\\w\\xc0-\\xff])(?:(?:just|well|slightly) )?(?:${words.join('|')}) |(?:${SIGN}) ?)`;
}

/** The hedge that ends at an offset of a text, and where that hedge starts. */
export function hedgeBefore(
  text: string,
  end: number,
  decimal: DecimalMark,
): { hedge: Hedge; start: number } | undefined {
  const before = text.slice(Math.max(0, end - LONGEST_HEDGE), end);
  const sign = SIGN_BEFORE.exec(before);
  if (sign) return { hedge: SIGNS[sign[1] as string] as Hedge, start: end - sign[0].length };
  const words = before.toLowerCase().split(/[\s(["“*]/);
  for (let count = words.pop() === '' ? MAX_HEDGE_WORDS : 0; count > 0; count--) {
    const phrase = words.slice(-count).join(' ');
    const hedge = hedgeFor(phrase, decimal);
    if (hedge) return { hedge, start: end - phrase.length - 1 };
  }
  return undefined;
}

/** The hedge of the figure that stands between two offsets of a text. */
export function hedgeAround(text: string, start: number, end: number, decimal: DecimalMark): Hedge | undefined {
  const after = (): RegExpExecArray | null => AFTER.exec(text.slice(end, end + LONGEST_HEDGE));
  return hedgeBefore(text, start, decimal)?.hedge ?? KINDS[after()?.slice(1).findIndex(Boolean) ?? -1];
}

/** As `parseFigure`, for a text that may also have a hedge in words. */
export function parseHedgedFigure(text: string, decimal: DecimalMark): Figure | undefined {
  if (/^[$€£]?[\d.,]+%?$/.test(text)) return parseFigure(text, decimal);
  const starts = Array.from(text.slice(0, LONGEST_HEDGE).matchAll(/[ <>=≥≤~≈∼](?![ =])/g), ({ index }) => index + 1);
  const hedged = starts.findLast((each) => {
    const start = hedgeBefore(text, each, decimal)?.start;
    return start !== undefined && /^(?:(?:just|well|slightly) )?$/i.test(text.slice(0, Math.max(0, start)));
  });
  const [start, bare] = [hedged ?? 0, text.slice(hedged).replace(/\+$/, '')];
  const figure = parseFigure(bare, decimal);
  return figure && { ...figure, hedge: hedgeAround(text, start, start + bare.length, decimal) };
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

import type { Place } from '../model/place.js';
import { absolute, compare, multiply } from '../numbers/exact.js';
import { type Figure, parseFigure } from '../numbers/figure.js';
import { type DecimalMark, figurePattern } from '../numbers/grammar.js';
import { hedgeAround } from '../numbers/hedges.js';
import { certainNumbersIn } from '../numbers/in-words.js';
import { type Span, shiftSpan } from '../util/lines.js';
import { allMatches, precompiled } from '../util/regex.js';
import { nonFiguresIn } from './non-figures.js';
import type { Cell } from './prose.js';
import { maskSpans, unwrappedText } from './searchable.js';
import type { Section } from './section.js';

/** The span is in the plain text, and leaves out the hedge. */
export interface StatedFigure extends Figure, Span {
  /** Set for an end of a range such as `45-55`. */
  readonly isInRange?: boolean;
}

const patterns: Partial<Record<DecimalMark, RegExp>> = {};
const RANGE_SEPARATOR = /^(?: ?[-–—] ?| (?:to|bis|à|al?|tot|(and|or|und|et|y|en?)) )$/;
const HEADING_NUMBER = /^\d{1,2}(?:\.\d{1,2})*(?=[.):]?(?: |$))/;

/** The figures that a section and its heading state, in order. */
export function figuresIn(section: Section, decimal: DecimalMark): StatedFigure[] {
  const start = section.heading?.start ?? 0;
  const text = unwrappedText(section.prose).slice(start, section.end);
  const numbering = numberingIn(section).map((span) => shiftSpan(span, -start));
  return readFigures(maskSpans(text, [...nonFiguresIn(text, decimal), ...numbering]), decimal).map((figure) => ({
    ...figure,
    ...shiftSpan(figure, start),
  }));
}

const knownFigures = new WeakMap<Section, { decimal: DecimalMark; figures: StatedFigure[] }>();

/** As `figuresIn`, with the numbers that are written in words too. */
export function figuresAndWordsIn(section: Section, decimal: DecimalMark): StatedFigure[] {
  const known = knownFigures.get(section);
  if (known?.decimal === decimal) return known.figures;
  const from = section.heading?.start ?? 0;
  const text = unwrappedText(section.prose).slice(from, section.end);
  const inWords = certainNumbersIn(text).flatMap(({ start, end, value, scale }): StatedFigure | [] => {
    const [before, after] = [text.slice(Math.max(0, start - 4), start), text.slice(end, end + 10)];
    // With a capital inside a sentence, or before another, the word is a part of a name.
    const isName = /[A-Z]/.test(text.charAt(start)) && (/[\w,] $/.test(before) || /^ [A-Z]/.test(after));
    // These are other words for a year and a day.
    const isPeriod = /^(?:12[ -]month|24[ -]hour)/i.test(value + after);
    if (isName || isPeriod || /\d[\s-]$|[\w/.][/_.-]$/.test(before)) return [];
    const percent = /^ per ?cent\b/.exec(after)?.[0] ?? '';
    const [digits, last] = [String(value / 10 ** scale), end + percent.length];
    const hedge = hedgeAround(text, start, last, decimal);
    const decimals = digits.split('.')[1]?.length ?? 0;
    const figure = {
      text: text.slice(start, last),
      value,
      digits,
      decimals,
      scale,
      isPercent: percent !== '',
      isMoney: false,
      hedge,
    };
    return { ...figure, start: from + start, end: from + last };
  });
  const figures = [...figuresIn(section, decimal), ...inWords].sort((a, b) => a.start - b.start);
  knownFigures.set(section, { decimal, figures });
  return figures;
}

/** -1 or 1 if a sign is written, and otherwise 0. */
export function writtenSignOf({ text, digits }: Figure): -1 | 0 | 1 {
  const [sign] = /[-+−–]/.exec(text.slice(0, Math.max(0, text.indexOf(digits)))) ?? [];
  return sign === undefined ? 0 : sign === '+' ? 1 : -1;
}

export function mayBeYear({ text }: Figure): boolean {
  return /^(?:19|20)\d\d$/.test(text);
}

/** Whether the first cell of a row only numbers it. */
export function isRowNumber({ header }: Cell): boolean {
  return /^(?:#|no\.?|id|rank)$/i.test(header);
}

/** The numbers of headings, and of rows under a header such as "#". */
function numberingIn(section: Section): Span[] {
  const { prose, line } = section;
  const headingNumbers = section
    .within(prose.headings, line)
    .map(({ start, title }) => ({ start, end: start + (HEADING_NUMBER.exec(title)?.[0].length ?? 0) }));
  const rowNumbers = section
    .within(prose.rows)
    .flatMap(({ cells }) => (cells?.[0] && isRowNumber(cells[0]) ? cells[0] : []));
  return [...headingNumbers, ...rowNumbers];
}

/** Treats all digits in the text as figures, even in dates and identifiers. */
export function readFigures(text: string, decimal: DecimalMark): StatedFigure[] {
  // Where the decimal mark is a point, `12,5` must match nothing, instead of two figures.
  patterns[decimal] ??= precompiled(
    new RegExp(String.raw`(?<!\d|\d[.,])(?!(?<=[\w.])[.,])${figurePattern(decimal)}(?!\d|[.,]\d)`, 'g'),
    text,
  );
  const figures: StatedFigure[] = [];
  for (const { 0: written, index: start } of allMatches(text, patterns[decimal])) {
    const [read, end, previous] = [parseFigure(written, decimal), start + written.length, figures.at(-1)];
    if (!read) continue;
    const figure = { ...read, start, end, hedge: hedgeAround(text, start, end, decimal) };
    if (previous && RANGE_SEPARATOR.test(text.slice(previous.end, start)))
      figures.splice(-1, 1, ...asRange(previous, figure, !RANGE_SEPARATOR.exec(text.slice(previous.end, start))?.[1]));
    else figures.push(figure);
  }
  return figures;
}

/** The ends of `about $1-2 million` share their hedge, currency and scale. */
function asRange(first: StatedFigure, last: StatedFigure, isInRange: boolean): StatedFigure[] {
  const sharesScale = first.scale === 0 && compare(multiply(absolute(first.value), 10 ** last.scale), last.value) <= 0;
  const possibleScale = (sharesScale && (last.scale || last.possibleScale)) || first.possibleScale;
  return [
    { ...first, isInRange, possibleScale, isPercent: first.isPercent || (last.isPercent && !first.isMoney) },
    { ...last, isInRange, hedge: last.hedge ?? first.hedge },
  ];
}

/** Every rule gives a figure the same place, so that their findings on it merge. */
export function placeOfFigure(section: Section, figure: StatedFigure): Place {
  const id = `figure ${figure.start + figure.text.indexOf(figure.digits)}`;
  return section.placeAt(id, () => section.prose.spanInFile(figure));
}

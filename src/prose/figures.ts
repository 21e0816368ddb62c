import type { Place } from '../model/place.js';
import { absolute, compare, multiply } from '../numbers/exact.js';
import { type Figure, parseFigure } from '../numbers/figure.js';
import { type DecimalMark, figurePattern } from '../numbers/grammar.js';
import { hedgeAround } from '../numbers/hedges.js';
import { type Span, shiftSpan } from '../util/lines.js';
import { allMatches, precompiled } from '../util/regex.js';
import { nonFiguresIn } from './non-figures.js';
import { maskSpans, unwrappedText } from './searchable.js';
import type { Section } from './section.js';

/** The span is in the plain text, and leaves out the hedge. */
export interface StatedFigure extends Figure, Span {}

const patterns: Partial<Record<DecimalMark, RegExp>> = {};
const RANGE_SEPARATOR = /^(?: ?[-–—] ?| (?:to|and|or) )$/;
const HEADING_NUMBER = /^\d{1,2}(?:\.\d{1,2})*(?=[.):]?(?: |$))/;

/** The figures that a section and its heading state, in order. */
export function figuresIn(section: Section, decimal: DecimalMark): StatedFigure[] {
  const start = section.heading?.start ?? 0;
  const text = unwrappedText(section.prose).slice(start, section.end);
  const numbering = numberingIn(section).map((span) => shiftSpan(span, -start));
  return readFigures(maskSpans(text, [...nonFiguresIn(text), ...numbering]), decimal).map((figure) => ({
    ...figure,
    ...shiftSpan(figure, start),
  }));
}

/** The numbers of headings, and of rows under a header such as "#". */
function numberingIn(section: Section): Span[] {
  const { prose, line } = section;
  const headingNumbers = section
    .within(prose.headings, line)
    .map(({ start, title }) => ({ start, end: start + (HEADING_NUMBER.exec(title)?.[0].length ?? 0) }));
  const rowNumbers = section
    .within(prose.rows)
    .flatMap(({ cells }) => (cells?.[0] && /^(?:#|no\.?|id|rank)$/i.test(cells[0].header) ? cells[0] : []));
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
    const figure = { ...read, start, end, hedge: hedgeAround(text, start, end) };
    if (previous && RANGE_SEPARATOR.test(text.slice(previous.end, start)))
      figures.splice(-1, 1, ...asRange(previous, figure));
    else figures.push(figure);
  }
  return figures;
}

/** The ends of `about $1-2 million` share their hedge, currency and scale. */
function asRange(first: StatedFigure, last: StatedFigure): StatedFigure[] {
  const sharesScale = first.scale === 0 && compare(multiply(absolute(first.value), 10 ** last.scale), last.value) <= 0;
  const possibleScale = (sharesScale && (last.scale || last.possibleScale)) || first.possibleScale;
  return [
    { ...first, possibleScale, isPercent: first.isPercent || (last.isPercent && !first.isMoney) },
    { ...last, hedge: last.hedge ?? first.hedge },
  ];
}

/** Every rule gives a figure the same place, so that their findings on it merge. */
export function placeOfFigure(section: Section, figure: StatedFigure): Place {
  const id = `figure ${figure.start + figure.text.indexOf(figure.digits)}`;
  return section.placeAt(id, () => section.prose.spanInFile(figure));
}

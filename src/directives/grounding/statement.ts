// Finds the places where prose says a phrase of `states`, and what stands in the place of each expression.

import { compare, type Exact, isExact } from '../../numbers/exact.js';
import { CURRENCY_SIGN, type DecimalMark, figurePattern } from '../../numbers/grammar.js';
import { hedgePattern } from '../../numbers/hedges.js';
import { readFigures, type StatedFigure } from '../../prose/figures.js';
import { nonFiguresIn } from '../../prose/non-figures.js';
import { isWholeWords, literalPattern } from '../../prose/phrase.js';
import { unwrappedTextWithCode } from '../../prose/searchable.js';
import type { Section } from '../../prose/section.js';
import { isInside } from '../../prose/urls.js';
import { partitionPoint, type Span, shiftSpan } from '../../util/lines.js';
import { precompiled } from '../../util/regex.js';

/** Fixed words, with a value between each two. */
export interface Statement {
  readonly words: readonly string[];
  readonly values: readonly (string | Exact)[];
}

/** What stands in the place of one value. The span is of the plain text. */
export interface Slot extends Span {
  /** Set if a number is expected. */
  readonly figure?: StatedFigure;
  /** If a text is expected, whether the slot holds that text. */
  readonly isRightText?: boolean;
}

/** One occurrence of a phrase. The span is of the plain text. */
export interface StatementMatch {
  readonly span: Span;
  readonly slots: readonly Slot[];
}

const SPACE = '[^\\S\\n\\t]';
/** Quotation marks and emoji, which may stand around a text. */
const ORNAMENT = `(?:["'“”‘’«»\\u2190-\\u2bff\\ufe0f\\ud83c-\\ud83e\\udc00-\\udfff]{1,8}${SPACE}?)?`;
const WORD = String.raw`[^\s.,;:!?()"“”]+(?:[.,:][^\s.,;:!?()"“”]+)*`;
/** A wrong text still fills a slot if it has at most this many more words than the expected text. */
const EXTRA_WORDS = 3;
const LAST_CURRENCY = new RegExp(`${CURRENCY_SIGN}$`);
const MAX_REGEXES = 100;
/** For each phrase, keyed by the decimal mark and the expected texts. */
const regexesByPhrase = new WeakMap<Statement['words'], Map<string, RegExp>>();

export function findStatements(statement: Statement, section: Section, decimal: DecimalMark): StatementMatch[] {
  const { prose } = section;
  const from = section.heading?.start ?? 0;
  const text = unwrappedTextWithCode(prose).slice(from, section.end);
  const regex = regexOf(statement, decimal, text);
  const occurrences: StatementMatch[] = [];
  let nonFigures: Span[] | undefined;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    const whole = { start: match.index, end: regex.lastIndex };
    const slots = statement.values.map((value, index): Slot | undefined => {
      const [start, end] = match?.indices?.groups?.[`slot${index}`] ?? [0, 0];
      if (!isExact(value))
        return { start: from + start, end: from + end, isRightText: match?.groups?.[`right${index}`] !== undefined };
      nonFigures ??= nonFiguresIn(text, decimal);
      const [figure] = readFigures(text.slice(start, end), decimal);
      if (!figure || !hasSigns(figure, statement, index)) return undefined;
      const span = shiftSpan(figure, start);
      if (isPartOfNonFigure(span, { start, end }, whole, nonFigures)) return undefined;
      const rangeEnd = end === whole.end ? endOfRange(text, span, figure, decimal) : undefined;
      if (rangeEnd) return { start: from + span.start, end: from + rangeEnd, isRightText: false };
      return { ...shiftSpan(span, from), figure: { ...figure, ...shiftSpan(span, from) } };
    });
    const isInCode = isInside(prose.codeSpans, from + whole.start) && isInside(prose.codeSpans, from + whole.end - 1);
    if (!isInCode && isWholeWords(text, whole.start, whole.end) && !slots.includes(undefined))
      occurrences.push({ span: shiftSpan(whole, from), slots: slots as Slot[] });
    else regex.lastIndex = whole.start + 1;
  }
  return occurrences;
}

/** Where the range ends that the figure starts, as in `69-75`. After "from", the figure is one end of a change. */
function endOfRange(
  text: string,
  { start, end }: Span,
  figure: StatedFigure,
  decimal: DecimalMark,
): number | undefined {
  const [joint] = /^(?:[-–]| [-–] | to )(?=\D?\d)/.exec(text.slice(end, end + 6)) ?? [];
  const rest = joint ? text.slice(end + joint.length, end + 40) : '';
  const [last] = readFigures(rest, decimal);
  if (
    !joint ||
    last?.start !== 0 ||
    compare(last.value, figure.value) <= 0 ||
    /\bfrom $/i.test(text.slice(Math.max(0, start - 5), start))
  )
    return undefined;
  // In "Score: 69 - 120 reviews", the dash starts a remark.
  return joint.length === 3 && /^ [a-z]/.test(rest.slice(last.end)) ? undefined : end + joint.length + last.end;
}

/** Whether the digits belong to a date or a name, unless the phrase itself spells that out, as `March {year}` does. */
function isPartOfNonFigure(figure: Span, slot: Span, whole: Span, nonFigures: readonly Span[]): boolean {
  const other = nonFigures[partitionPoint(nonFigures, ({ end }) => end <= figure.start)];
  if (!other || other.start >= figure.end) return false;
  return !((other.start < slot.start && whole.start < slot.start) || (other.end > slot.end && whole.end > slot.end));
}

/** A currency or `%` in the phrase is matched as part of the figure, so that "about $5" and "5 percent" count. */
function hasSigns({ text, isPercent }: StatedFigure, { words }: Statement, index: number): boolean {
  const [currency = ''] = LAST_CURRENCY.exec(words[index] ?? '') ?? [];
  return text.includes(currency) && (isPercent || !/^ ?%/.test(words[index + 1] ?? ''));
}

/** Cached, since a phrase's regex is large and changes only with the decimal mark and the expected texts. */
function regexOf(statement: Statement, decimal: DecimalMark, text: string): RegExp {
  const key = decimal + JSON.stringify(statement.values.map((value) => (isExact(value) ? 0 : value)));
  const regexes = regexesByPhrase.get(statement.words) ?? new Map<string, RegExp>();
  regexesByPhrase.set(statement.words, regexes);
  if (regexes.size >= MAX_REGEXES) regexes.clear();
  const regex = regexes.get(key) ?? precompiled(new RegExp(patternOf(statement, decimal), 'dgi'), text);
  regexes.set(key, regex);
  regex.lastIndex = 0;
  return regex;
}

function patternOf({ words, values }: Statement, decimal: DecimalMark): string {
  const parts = words.map((written, index) => {
    const [before, value] = [values[index - 1], values[index]];
    const fixed = written
      .replace(isExact(before) ? /^ ?%/ : /^$/, '')
      .replace(isExact(value) ? LAST_CURRENCY : /^$/, '');
    const pattern = fixedPattern(fixed, before !== undefined, value !== undefined);
    if (value === undefined) return pattern;
    if (isExact(value))
      return `${pattern}(?<slot${index}>${hedgePattern(decimal)}?(?<!\\d|\\d[.,])${figurePattern(decimal)}(?!\\d|[.,]\\d)(?:\\+(?!\\d))?)`;
    const isEnclosed = fixed.trim() !== '' && /[^\s.]/.test(words[index + 1] ?? '');
    const most = isEnclosed ? value.split(' ').length + EXTRA_WORDS - 1 : 0;
    const wrong = `${WORD}(?:${SPACE}${WORD}){0,${most}}?`;
    const right = `(?<right${index}>${literalPattern(value)})${/\w$/.test(value) ? '(?![\\w\\xc0-\\u024f]|[-.]\\w)' : ''}`;
    const start = index === 0 && fixed === '' ? '(?<![\\w\\xc0-\\u024f-])' : ORNAMENT;
    return `${pattern}${start}(?<slot${index}>${right}|${wrong})["'”’»]?`;
  });
  return parts.join('');
}

/** A space is optional beside punctuation or a value. */
function fixedPattern(fixed: string, followsValue: boolean, leadsToValue: boolean): string {
  const tokens = fixed.match(/[\w'’\x80-\u1fff\u3040-\uffff-]+|\S/g) ?? [];
  const isWord = (token = ''): boolean => /[\w\x80-\u1fff]/.test(token);
  const inner = tokens.map((token, index) => {
    const space = index === 0 ? '' : SPACE + (isWord(token) && isWord(tokens[index - 1]) ? '+' : '*');
    return space + literalPattern(token);
  });
  const edge = (isThere: boolean, token: string | undefined, isSpaced: boolean): string =>
    isThere && tokens.length > 0 ? SPACE + (isSpaced && isWord(token) ? '+' : '*') : '';
  if (tokens.length === 0) return followsValue && leadsToValue && fixed !== '' ? `${SPACE}+` : '';
  return (
    edge(followsValue, tokens[0], /^\s/.test(fixed)) +
    inner.join('') +
    edge(leadsToValue, tokens.at(-1), /\s$/.test(fixed))
  );
}
